package io.ferrymq.store.log;

import io.ferrymq.store.Change;
import io.ferrymq.store.DamageException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads live entries, and checks each one. */
final class EntryReader {
    private final Segments segments;
    private final Catalog catalog;
    private final GroupCommit commits;
    private final Health health;
    private final ReadAhead log;

    EntryReader(Segments segments, Catalog catalog, GroupCommit commits, Health health) {
        this.segments = segments;
        this.catalog = catalog;
        this.commits = commits;
        this.health = health;
        log = new ReadAhead(segments, commits);
    }

    /** Returns the put that holds the entry, or null if there is no such entry. */
    @Nullable
    Change read(long key) throws IOException {
        return read(key, catalog);
    }

    @Nullable
    Change read(long key, Locator locator) throws IOException {
        health.check();
        for (Location location = locator.locate(key); location != null; ) {
            commits.sync(location.position() + location.size());
            try {
                return readAt(key, location);
            } catch (IOException e) {
                // No lock is held, so the entry may have moved, and its segment gone, under this read.
                Location now = locator.locate(key);
                if (location.equals(now)) {
                    throw health.fail(e);
                }
                location = now;
            }
        }
        return null;
    }

    private Change readAt(long key, Location location) throws IOException {
        int offset = Position.offset(location.position());
        ByteBuffer bytes;
        try {
            bytes = log.read(location);
        } catch (EOFException e) {
            throw new DamageException(segments.describe(location.segment()), offset, Segments.CUT_SHORT);
        }
        Change put = LogFormat.readPut(bytes, segments.manifest().salt(), location.position());
        if (put == null || put.key() != key) {
            throw new DamageException(segments.describe(location.segment()), offset, "an entry fails its checksum");
        }
        return put;
    }
}
