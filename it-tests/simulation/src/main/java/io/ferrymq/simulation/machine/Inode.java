package io.ferrymq.simulation.machine;

import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Trace;
import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One file's content: what the page cache shows, and what would outlast a power cut. A sector is written whole or not at all. */
final class Inode {
    static final int SECTOR_BYTES = 512;

    /** Whole sectors, as they were after one write that has not been synced. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Dirty(int offset, byte[] sectors) {}

    private final List<Dirty> dirty = new ArrayList<>();
    private byte[] cached = {};
    private byte[] stored = {};
    private int size;
    private int storedSize;
    private int lastWriteOffset;

    /** Whether the cache shows pages that will never be written, as Linux's does after a failed sync. */
    private boolean stale;

    private int evictionOdds;

    int size() {
        return size;
    }

    int lastWriteOffset() {
        return lastWriteOffset;
    }

    boolean isDirty() {
        return !dirty.isEmpty();
    }

    /** Stale pages are clean, so the kernel may drop them at any time. */
    boolean mayEvict(Dice dice) {
        boolean evicting = stale && dice.oneIn(evictionOdds);
        if (evicting) {
            evict();
        }
        return evicting;
    }

    void read(ByteBuffer into, int offset) throws EOFException {
        if (offset + into.remaining() > size) {
            throw new EOFException("The file ends at offset " + size);
        }
        into.put(cached, offset, into.remaining());
    }

    void write(ByteBuffer from, int offset, int length) {
        if (length == 0) {
            return;
        }
        int start = offset & -SECTOR_BYTES;
        int end = (offset + length + SECTOR_BYTES - 1) & -SECTOR_BYTES;
        if (end > cached.length) {
            cached = Arrays.copyOf(cached, end);
            stored = Arrays.copyOf(stored, end);
        }
        from.get(cached, offset, length);
        size = Math.max(size, offset + length);
        lastWriteOffset = offset;
        dirty.add(new Dirty(start, Arrays.copyOfRange(cached, start, end)));
    }

    void sync() {
        dirty.forEach(write -> write(write, stored));
        dirty.clear();
        storedSize = size;
    }

    /** Writes some of the dirty sectors, and may mark the rest clean, so that no later sync writes them. */
    void failSync(Dice dice, Trace trace) {
        storeSome(dice, trace);
        if (!dice.oneIn(4)) {
            trace.note(Event.DIRTY_PAGES_LOST);
            dirty.clear();
            stale = true;
            evictionOdds = dice.among(4, 15, 50);
        }
    }

    /** Drops the clean pages, so that reads show what is really there. */
    private void evict() {
        cached = stored.clone();
        dirty.forEach(write -> write(write, cached));
        stale = false;
    }

    void losePower(Dice dice, Trace trace) {
        if (dirty.isEmpty() && !stale && size == storedSize) {
            return;
        }
        storeSome(dice, trace);
        dirty.clear();
        size = dice.among(storedSize, size, Math.max(storedSize, dice.between(storedSize, size) & -SECTOR_BYTES));
        storedSize = size;
        Arrays.fill(stored, size, stored.length, (byte) 0);
        evict();
    }

    void flip(int offset, int bit) {
        stored[offset] ^= (byte) (1 << bit);
        cached[offset] ^= (byte) (1 << bit);
    }

    byte[] content() {
        return Arrays.copyOf(cached, size);
    }

    private void storeSome(Dice dice, Trace trace) {
        int percentKept = dice.among(0, 50, 50, 80, 100);
        for (Dirty write : dirty) {
            boolean kept = false;
            boolean lost = false;
            boolean reordered = false;
            for (int at = 0; at < write.sectors().length; at += SECTOR_BYTES) {
                if (dice.below(100) < percentKept) {
                    System.arraycopy(write.sectors(), at, stored, write.offset() + at, SECTOR_BYTES);
                    kept = true;
                    reordered |= lost;
                } else {
                    lost = true;
                }
            }
            trace.noteIf(lost, kept ? Event.WRITE_TORN : Event.WRITE_DROPPED);
            trace.noteIf(reordered, Event.SECTORS_REORDERED);
        }
    }

    private static void write(Dirty write, byte[] target) {
        System.arraycopy(write.sectors(), 0, target, write.offset(), write.sectors().length);
    }
}
