package io.ferrymq.broker;

import io.ferrymq.protocol.settings.Setting;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The settings of a broker. */
public final class BrokerSettings {
    public static final Setting<Long> MEMORY_BUDGET = Setting.bytes(
                    "memoryBudget", Runtime.getRuntime().maxMemory() / 4, 0, 1L << 40)
            .describedAs("How much memory waiting messages may take, such as 512MiB. Default: a quarter of the heap");
    public static final Setting<Long> INDEX_LIMIT = Setting.bytes(
                    "indexLimit", indexLimitIn(Runtime.getRuntime().maxMemory()), 1 << 10, 1L << 40)
            .describedAs("How much memory the index may take, at about 50 bytes a message."
                    + " Default: half the heap; less of one under 160MiB");

    public static final Setting<Long> MAX_MESSAGE_SIZE = Setting.bytes("maxMessageSize", 100 << 20, 1 << 10, 1 << 30)
            .describedAs("The largest message. Default: 100MiB");

    public static final Setting<Long> IDEMPOTENCY_WINDOW = Setting.millis(
                    "idempotencyWindow", TimeUnit.HOURS.toMillis(24), 1000, TimeUnit.DAYS.toMillis(36_500))
            .describedAs("How long an idempotency key is remembered, such as 30m or 7d. Default: 24h");

    public static final Setting<String> USERS =
            Setting.text("users").describedAs("The users file. Default: users.properties in the data directory");

    /** Starting the JVM's MBean server takes a tenth of a second, so a broker does that only if asked. */
    public static final Setting<Boolean> JMX = Setting.flag(
                    "jmx",
                    System.getProperty("com.sun.management.jmxremote") != null
                            || System.getProperty("com.sun.management.jmxremote.port") != null)
            .describedAs("Whether to register an MBean. Default: only if com.sun.management.jmxremote is set");

    public static final List<Setting<?>> ALL =
            List.of(MEMORY_BUDGET, INDEX_LIMIT, MAX_MESSAGE_SIZE, IDEMPOTENCY_WINDOW, USERS, JMX);

    private BrokerSettings() {}

    /** A small heap must also leave room for the store to index a segment of small messages. */
    private static long indexLimitIn(long heapBytes) {
        long besideBodiesAndStore = heapBytes / 4 * 3 - (40 << 20);
        return Math.max(Math.min(heapBytes / 2, besideBodiesAndStore), heapBytes / 8);
    }
}
