package io.ferrymq.behaviour.crash;

import io.ferrymq.faults.CommandCode;
import io.ferrymq.faults.FaultyProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** A faulty proxy for each {@link Role}, in front of one broker. Owned by the test's thread. */
final class Network implements AutoCloseable {
    private static final int LONGEST_DELAY_MILLIS = 500;
    private static final List<CommandCode> COMMANDS = List.of(
            CommandCode.FRAGMENT,
            CommandCode.SEND,
            CommandCode.STAGE,
            CommandCode.ACKNOWLEDGE,
            CommandCode.COMMIT,
            CommandCode.ROLLBACK,
            CommandCode.PREPARE,
            CommandCode.FINISH);

    private final Map<Role, FaultyProxy> proxies = new EnumMap<>(Role.class);
    private final Random random;
    private final AtomicInteger faults = new AtomicInteger();

    Network(int brokerPort, Random random) throws IOException {
        this.random = random;
        for (Role role : Role.values()) {
            proxies.put(role, new FaultyProxy(brokerPort));
        }
    }

    /** Quick heartbeats end a silent connection soon, and make the longer delays pass for one. */
    String urlFor(Role role) {
        return proxies.get(role).url() + "?heartbeat=100&connectTimeout=60000";
    }

    /** Counts the faults that have struck an open connection. */
    int faults() {
        return faults.get();
    }

    int connectionsOf(Role role) {
        return proxies.get(role).connectionsMade();
    }

    /** Cuts, delays or silences one role's connections, now or at one of their next commands. */
    void strike() {
        FaultyProxy proxy = List.copyOf(proxies.values()).get(random.nextInt(proxies.size()));
        if (proxy.openConnections() == 0) {
            return;
        }
        CommandCode command = COMMANDS.get(random.nextInt(COMMANDS.size()));
        CompletableFuture<Void> struck = CompletableFuture.completedFuture(null);
        switch (random.nextInt(7)) {
            case 0 -> proxy.cut();
            case 1 -> proxy.goSilent();
            case 2 -> proxy.delay(Duration.ofMillis(random.nextInt(LONGEST_DELAY_MILLIS)));
            case 3, 4 -> struck = proxy.cutBefore(command);
            default -> struck = proxy.cutBeforeReplyTo(command);
        }
        var unused = struck.thenRun(faults::incrementAndGet);
    }

    @Override
    public void close() throws IOException {
        for (FaultyProxy proxy : proxies.values()) {
            proxy.close();
        }
    }
}
