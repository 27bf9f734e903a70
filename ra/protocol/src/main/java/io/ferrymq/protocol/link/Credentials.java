package io.ferrymq.protocol.link;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** Who is connecting. Both parts are empty for an anonymous connection. */
public record Credentials(String user, String password) {
    public static final Credentials NONE = new Credentials("", "");

    /** Treats null as empty, since application servers pass either for an unset user. */
    public static Credentials of(@Nullable String user, @Nullable String password) {
        return new Credentials(requireNonNullElse(user, ""), requireNonNullElse(password, ""));
    }

    /** Returns these credentials, or the others if these name no user. */
    public Credentials or(Credentials others) {
        return user.isEmpty() ? others : this;
    }

    @Override
    public String toString() {
        return user.isEmpty() ? "anonymous" : user;
    }
}
