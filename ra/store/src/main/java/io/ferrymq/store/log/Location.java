package io.ferrymq.store.log;

/** Where an entry's put lies in the log, and its encoded size. */
record Location(long position, int size) {
    int segment() {
        return Position.segment(position);
    }
}
