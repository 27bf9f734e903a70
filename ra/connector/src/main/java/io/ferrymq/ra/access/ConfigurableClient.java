package io.ferrymq.ra.access;

import java.io.Serial;
import org.jspecify.annotations.Nullable;

/**
 * A factory or an activation, with the aliases that servers use. The adapter must have none: Liberty copies each of its
 * properties that these leave unset, so its user would come back under the alias and replace theirs.
 */
public abstract class ConfigurableClient extends Configurable {
    @Serial
    private static final long serialVersionUID = 1;

    /** An alias of {@code user}. */
    public @Nullable String getUserName() {
        return getUser();
    }

    public void setUserName(@Nullable String user) {
        setUser(user);
    }
}
