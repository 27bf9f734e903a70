package io.ferrymq.broker.backup;

import java.util.List;

/**
 * What a sound backup holds.
 *
 * @param time when the broker was as the backup shows it, in epoch milliseconds
 * @param bytes the size of the file
 * @param messages in queues and subscriptions, whether waiting, delayed or with a consumer
 * @param preparedBranches their Xids
 */
public record Contents(
        long time,
        long bytes,
        int queues,
        int subscriptions,
        long messages,
        List<String> preparedBranches,
        boolean hasUsers) {}
