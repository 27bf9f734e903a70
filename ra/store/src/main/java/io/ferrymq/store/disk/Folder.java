package io.ferrymq.store.disk;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** One directory of files to read, which nobody else changes until it is closed. Thread-safe. */
public interface Folder extends Closeable {
    List<String> list() throws IOException;

    DiskFile open(String name) throws IOException;

    /** Names the file for a message to an operator. */
    String describe(String name);
}
