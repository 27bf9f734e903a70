package io.ferrymq.broker.backup;

import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.store.log.LogStore;

/**
 * What a backup's content starts with.
 *
 * <pre>
 * content  | format: 4 | time: 8 | entry count: 8 | users' length: 4 | users | entry | entry | ... |
 * entry    | key: 8 | head length: 4 | body length: 4 | head | body |
 * </pre>
 *
 * @param time when the broker was as the backup shows it
 * @param users the broker's users file, or nothing
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Header(long time, long entryCount, byte[] users) {
    static final int ENTRY_PREFIX_BYTES = Long.BYTES + 2 * Integer.BYTES;

    byte[] encode() {
        return new ByteWriter(64)
                .putInt(LogStore.FORMAT)
                .putLong(time)
                .putLong(entryCount)
                .putBytes(users)
                .toArray();
    }
}
