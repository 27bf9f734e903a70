package io.ferrymq.store.table;

import static java.util.Objects.requireNonNull;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Rows sorted by a {@code long} key, each with a fixed number of {@code long} columns and an optional attachment.
 * Memory follows the number of rows, however sparse their keys. Adding at the end and removing from the front are the
 * cheapest operations.
 *
 * <p>The table has one cursor: {@link #seek}, {@link #seekAfter} and {@link #insert} place it, and the other methods
 * work on its row. It is not thread-safe; the owner of the table guards it.
 */
public final class LongTable<T> {
    /** A lower bound for {@link #seekAfter}; no row may have this key. */
    public static final long START = Long.MIN_VALUE;

    private final NavigableMap<Long, Chunk> chunksByFloor = new TreeMap<>();
    private final Chunk first;
    private Chunk last;
    private Chunk chunk;
    private int row;
    private int size;

    public LongTable(int columns) {
        first = new Chunk(START, columns + 1);
        last = first;
        chunk = first;
        chunksByFloor.put(START, first);
    }

    public int size() {
        return size;
    }

    /** Moves to the row with this key, if there is one. */
    public boolean seek(long key) {
        // Keys are often sought in their order, and more than once.
        for (int near = row; near <= row + 1 && near < chunk.size(); near++) {
            if (chunk.get(near, 0) == key) {
                row = near;
                return true;
            }
        }
        chunk = chunkFor(key);
        row = chunk.firstRowFrom(key);
        return row < chunk.size() && key() == key;
    }

    /** Moves to the first row with a higher key, if there is one. */
    public boolean seekAfter(long key) {
        if (seek(key)) {
            row++;
        }
        if (row < chunk.size()) {
            return true;
        }
        if (chunk.next == null) {
            return false;
        }
        chunk = chunk.next;
        row = 0;
        return true;
    }

    /** Moves to the row with this key, and tells whether it had to add it. The caller then sets its columns. */
    public boolean insert(long key) {
        if (last.append(key)) {
            chunk = last;
            row = last.size() - 1;
            size++;
            return true;
        }
        if (seek(key)) {
            return false;
        }
        if (chunk.isFull()) {
            split(key);
            seek(key);
        }
        chunk.insert(row, key);
        size++;
        return true;
    }

    /** Removes the cursor's row, and leaves the cursor nowhere. */
    public void remove() {
        chunk.remove(row);
        size--;
        if (chunk.size() == 0 && chunk != first) {
            chunksByFloor.remove(chunk.floor);
            Chunk previous =
                    requireNonNull(chunksByFloor.floorEntry(chunk.floor)).getValue();
            previous.next = chunk.next;
            last = chunk == last ? previous : last;
            chunk = previous;
        }
    }

    public long key() {
        return chunk.get(row, 0);
    }

    public long get(int column) {
        return chunk.get(row, column + 1);
    }

    public void set(int column, long value) {
        chunk.set(row, column + 1, value);
    }

    @SuppressWarnings("unchecked") // Only attach() stores attachments.
    public @Nullable T attachment() {
        return (T) chunk.attachment(row);
    }

    public void attach(@Nullable T attachment) {
        chunk.attach(row, attachment);
    }

    private Chunk chunkFor(long key) {
        if (last.covers(key)) {
            return last;
        }
        if (chunk.covers(key)) {
            return chunk;
        }
        return first.covers(key)
                ? first
                : requireNonNull(chunksByFloor.floorEntry(key)).getValue();
    }

    /** Rows that arrive in order start a new chunk, so that they leave full chunks behind them. */
    private void split(long key) {
        int from = row == chunk.size() ? row : chunk.size() / 2;
        Chunk upper = chunk.splitOff(from, from == chunk.size() ? key : chunk.get(from, 0));
        chunksByFloor.put(upper.floor, upper);
        last = chunk == last ? upper : last;
    }
}
