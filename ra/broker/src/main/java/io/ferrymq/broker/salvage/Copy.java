package io.ferrymq.broker.salvage;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.store.Change;
import java.io.IOException;

/** Where the entries that are saved go. */
interface Copy {
    void add(Change change) throws IOException;

    default void put(long key, Entry entry) throws IOException {
        put(key, entry, new byte[0]);
    }

    default void put(long key, Entry entry, byte[] body) throws IOException {
        ByteWriter head = new ByteWriter(48);
        entry.write(head);
        add(Change.put(key, head.toArray(), body));
    }

    default void remove(long key) throws IOException {
        add(Change.remove(key));
    }
}
