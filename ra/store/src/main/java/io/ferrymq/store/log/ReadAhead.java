package io.ferrymq.store.log;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Reads durable parts of the log, and reads further each time while they follow one another, so that a backlog costs no
 * system call for each message. What is durable at a position never changes, so any thread may use or replace the window.
 */
final class ReadAhead {
    private static final int MOST_BYTES = 64 * 1024;

    /** Reads this close together count as following one another. */
    private static final int GAP_BYTES = 4096;

    private record Window(long position, ByteBuffer bytes) {}

    private final Segments segments;
    private final GroupCommit commits;
    private volatile Window latest = new Window(0, ByteBuffer.allocate(0));

    ReadAhead(Segments segments, GroupCommit commits) {
        this.segments = segments;
        this.commits = commits;
    }

    ByteBuffer read(Location location) throws IOException {
        Window window = latest;
        long at = location.position() - window.position();
        int held = window.bytes().limit();
        if (at >= 0 && at + location.size() <= held) {
            return window.bytes().slice((int) at, location.size());
        }
        int wanted = at >= 0 && at <= held + GAP_BYTES ? Math.min(2 * held, MOST_BYTES) : 0;
        int length = (int) Math.max(location.size(), Math.min(wanted, readableFrom(location)));
        ByteBuffer bytes = segments.file(location.segment()).read(Position.offset(location.position()), length);
        if (length <= MOST_BYTES) {
            latest = new Window(location.position(), bytes);
        }
        return bytes.slice(0, location.size());
    }

    private long readableFrom(Location location) {
        long segmentEnd = Position.of(location.segment(), segments.manifest().capacity(location.segment()));
        return Math.min(segmentEnd, commits.durableTicket()) - location.position();
    }
}
