package io.ferrymq.container.server;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One pass of the suite, named by its Maven execution: {@code wildfly.remote-broker}, or for embedded Payara only
 * {@code remote-broker}.
 */
record Run(ServerKind server, String broker) {
    static final Run CURRENT = named(System.getProperty("suite.run"));

    private static Run named(String name) {
        int dot = name.indexOf('.');
        String broker = name.substring(dot + 1);
        if (!Set.of(Names.EMBEDDED_BROKER, Names.REMOTE_BROKER).contains(broker)) {
            throw new IllegalArgumentException(name + " ends in neither embedded-broker nor remote-broker.");
        }
        return new Run(dot < 0 ? ServerKind.EMBEDDED_PAYARA : ServerKind.named(name.substring(0, dot)), broker);
    }

    boolean hasRemoteBroker() {
        return broker.equals(Names.REMOTE_BROKER);
    }

    /** Whether {@code suite.servers}, a list of servers or of runs, is unset or has this one. */
    boolean isChosen() {
        List<Run> chosen = Stream.of(
                        System.getProperty("suite.servers", server.toString()).split(",", -1))
                .map(choice -> named(choice.endsWith("-broker") ? choice : choice + "." + broker))
                .toList();
        return chosen.contains(this);
    }

    @Override
    public String toString() {
        return server + "." + broker;
    }
}
