package io.ferrymq.container.server;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** The servers that the suite runs on. Each has two executions in the module's POM, and a page in the manual. */
enum ServerKind {
    EMBEDDED_PAYARA,
    PAYARA,
    GLASSFISH,
    WILDFLY,
    LIBERTY,
    TOMEE;

    static ServerKind named(String name) {
        return Stream.of(values())
                .filter(kind -> kind.toString().equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("There is no server " + name + ". Choose among "
                        + Stream.of(values()).toList() + "."));
    }

    /** Starts a server that has no adapter yet, and keeps its files in the folder. */
    Server start(Path folder) {
        return switch (this) {
            case EMBEDDED_PAYARA -> new LocalPayara(page(), folder);
            case PAYARA, GLASSFISH -> new GlassFish(this, folder);
            case WILDFLY -> new WildFly(folder);
            case LIBERTY -> new Liberty(folder);
            case TOMEE -> new Tomee(folder);
        };
    }

    /** Whether it is a {@link ManagedServer}. */
    boolean isManaged() {
        return this != EMBEDDED_PAYARA;
    }

    Page page() {
        return Page.named(this == EMBEDDED_PAYARA ? "payara" : toString());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
