package io.ferrymq.simulation.machine;

import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Trace;
import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;

/** How large the disk is, and how much of it other programs have taken. */
public final class Space {
    private static final long AMPLE_BYTES = 1L << 40;

    /** No less than the log puts around a step, and around a change. */
    private static final int FRAME_BYTES = 32;

    private final Trace trace;
    private final Directory directory;
    private final long capacity;
    private final boolean tiny;

    private boolean filled;
    private boolean everFilled;
    private long takenByOthers;

    /** The others take whatever is free beyond this. */
    private long mostFree = AMPLE_BYTES;

    private long unsyncedBytes;

    /** How much more the broker must be able to log without any free space. */
    private long graceBytes;

    Space(Dice dice, Trace trace, Directory directory, int segmentBytes) {
        this.trace = trace;
        this.directory = directory;
        capacity = dice.oneIn(3) ? dice.between(5 * segmentBytes, 20 * segmentBytes) : AMPLE_BYTES;
        tiny = capacity < 10L * segmentBytes;
    }

    /**
     * Lets other programs take all that is free but these bytes.
     *
     * @param greedily whether they go on to take what the broker gives back
     */
    public void fill(int bytesLeft, boolean greedily) {
        if (!filled) {
            filled = true;
            everFilled = true;
            takenByOthers = Math.max(usableBytes() - bytesLeft, 0);
            mostFree = greedily ? bytesLeft : AMPLE_BYTES;
            graceBytes = directory.largest(".spare") / 2 - unsyncedBytes;
            trace.note(Event.FILLED_BY_OTHERS, usableBytes(), greedily, graceBytes);
        }
    }

    public void free() {
        trace.noteIf(filled, Event.FREED_BY_OTHERS);
        filled = false;
        takenByOthers = 0;
        mostFree = AMPLE_BYTES;
    }

    public boolean isFilledByOthers() {
        return filled;
    }

    /** Tells whether the broker can have any reason to refuse a message. */
    public boolean isLimited() {
        return capacity < AMPLE_BYTES || filled;
    }

    /** Tells whether the reserve alone may leave no room, as when others have taken most of the disk for good. */
    public boolean isTiny() {
        return tiny;
    }

    boolean hasBeenLimited() {
        return isLimited() || everFilled;
    }

    long usableBytes() {
        long free = capacity - directory.usedBytes();
        takenByOthers = Math.max(takenByOthers, free - mostFree);
        return Math.max(free - takenByOthers, 0);
    }

    /** A reserve of free space cannot be kept from other programs. If they take it, only the spare segment is left. */
    boolean excusesAStop() {
        return filled && graceBytes < 0;
    }

    void noteLogged(Changes step) {
        long bytes = FRAME_BYTES;
        for (Change change : step) {
            bytes += FRAME_BYTES + change.head().length + change.body().length;
        }
        unsyncedBytes += bytes;
        graceBytes -= bytes;
    }

    void noteAllSynced() {
        unsyncedBytes = 0;
    }
}
