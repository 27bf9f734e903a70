package io.ferrymq.jms.message;

import io.ferrymq.protocol.message.Identifiers;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value of the {@code trustedPackages} setting: packages that an object body may hold, with their subpackages. */
public final class TrustedPackages {
    public static final TrustedPackages NONE = new TrustedPackages(List.of());

    private final List<String> names;

    private TrustedPackages(List<String> names) {
        this.names = names;
    }

    /**
     * Reads package names with commas between them.
     *
     * @throws IllegalArgumentException if an entry is not a package name
     */
    public static TrustedPackages parse(String commaSeparated) {
        List<String> names = Arrays.stream(commaSeparated.split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        names.forEach(TrustedPackages::checkName);
        return new TrustedPackages(names);
    }

    boolean includes(String packageName) {
        return names.stream().anyMatch(name -> packageName.equals(name) || packageName.startsWith(name + "."));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TrustedPackages that && names.equals(that.names);
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }

    /** Returns the form that {@link #parse} reads. */
    @Override
    public String toString() {
        return String.join(",", names);
    }

    private static void checkName(String name) {
        if (!Arrays.stream(name.split("\\.", -1)).allMatch(Identifiers::isValid)) {
            throw new IllegalArgumentException("'" + name + "' in trustedPackages is not a package name. List names"
                    + " such as com.example.orders, with commas between them; subpackages are included");
        }
    }
}
