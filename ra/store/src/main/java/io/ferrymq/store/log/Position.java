package io.ferrymq.store.log;

/** A place in the log, in one {@code long}: the segment's number, then the offset within it. It only ever grows. */
final class Position {
    private Position() {}

    static long of(int segment, int offset) {
        return (long) segment << 32 | offset;
    }

    static int segment(long position) {
        return (int) (position >>> 32);
    }

    static int offset(long position) {
        return (int) position;
    }
}
