package io.ferrymq.store.disk;

import java.io.IOException;

/** One directory of files, held exclusively until it is closed. Thread-safe. */
public interface Disk extends Folder {
    /** Creates an empty file, replacing any of that name. */
    DiskFile create(String name) throws IOException;

    /** Renames atomically. */
    void rename(String from, String to) throws IOException;

    /** Deletes the file if it exists. */
    void delete(String name) throws IOException;

    /** Makes earlier creations, renames and deletions durable. */
    void syncNames() throws IOException;

    long usableBytes() throws IOException;
}
