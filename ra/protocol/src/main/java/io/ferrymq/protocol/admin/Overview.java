package io.ferrymq.protocol.admin;

import java.util.List;
import java.util.UUID;

/**
 * The broker as a whole. The figures of messages are sums over all queues and subscriptions.
 *
 * @param now by the broker's clock
 * @param deadLetters the messages in dead-letter queues, which count in {@code depth} too
 * @param paused how many queues and subscriptions are paused
 * @param nodes none unless the broker is replicated
 */
public record Overview(
        UUID storeId,
        long startedAt,
        long now,
        Health health,
        int queues,
        int subscriptions,
        int paused,
        int connections,
        int consumers,
        int beans,
        long depth,
        long delayed,
        long inFlight,
        long bytes,
        long deadLetters,
        Traffic traffic,
        int preparedBranches,
        int heuristicBranches,
        int bridgeRoutes,
        int bridgeRoutesDown,
        Keys keys,
        List<NodeInfo> nodes,
        Disk disk,
        Memory memory) {
    /**
     * The idempotency keys.
     *
     * @param count how many are remembered, of {@code limit}; past that new ones are refused
     * @param duplicates how many sends they have dropped since the start
     */
    public record Keys(long count, long limit, long duplicates) {}

    /**
     * The data directory.
     *
     * @param usedBytes what the log takes
     * @param liveBytes the part of that which is still needed
     * @param freeBytes what the file system has left
     * @param full whether producers are refused for lack of it
     */
    public record Disk(long usedBytes, long liveBytes, long freeBytes, boolean full) {}

    /**
     * The heap.
     *
     * @param bodyBytes what messages take in memory, of {@code memoryBudget}; past that they stay on disk
     * @param indexBytes what the index takes, of {@code indexLimit}; past that producers are refused
     * @param heapBytes what the whole JVM uses, of {@code maxHeapBytes}
     */
    public record Memory(
            long bodyBytes, long memoryBudget, long indexBytes, long indexLimit, long heapBytes, long maxHeapBytes) {}
}
