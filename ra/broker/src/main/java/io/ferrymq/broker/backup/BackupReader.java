package io.ferrymq.broker.backup;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.store.Change;
import io.ferrymq.store.UnknownFormatException;
import io.ferrymq.store.log.LogStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/** Reads a backup once, and checks all of it on the way. Owned by one thread. */
final class BackupReader {
    /** Takes the entries that have passed their checks. */
    interface Sink {
        void add(Change put, Entry entry) throws IOException;
    }

    private final BlockInput input;
    private final Header header;

    BackupReader(Path file, InputStream in, LongConsumer progress) throws IOException {
        input = new BlockInput(file, in, progress);
        int format = input.read(Integer.BYTES).getInt();
        if (format < 1 || format > LogStore.FORMAT) {
            throw new UnknownFormatException("The backup " + file, format, LogStore.FORMAT);
        }
        ByteBuffer fields = input.read(2 * Long.BYTES + Integer.BYTES);
        header = new Header(fields.getLong(), fields.getLong(), input.readBytes(fields.getInt()));
    }

    byte[] users() {
        return header.users();
    }

    Contents readInto(Sink sink) throws IOException {
        Census census = new Census(input);
        for (long left = header.entryCount(); left > 0; left--) {
            ByteBuffer prefix = input.read(Header.ENTRY_PREFIX_BYTES);
            Change put =
                    Change.put(prefix.getLong(), input.readBytes(prefix.getInt()), input.readBytes(prefix.getInt()));
            sink.add(put, census.count(put));
        }
        return census.contents(header, input.checkEnd());
    }
}
