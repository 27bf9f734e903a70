package io.ferrymq.store.table;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link LongTable} from one floor up to the next chunk's, packed in an array with slack at both ends.
 * Owned by its table.
 */
final class Chunk {
    private static final int MIN_ROWS = 4;
    private static final int MAX_ROWS = 256;

    final long floor;

    @Nullable
    Chunk next;

    private final int width;
    private long[] cells;
    /** Null until a row has one. */
    private @Nullable Object @Nullable [] attachments;

    private int start;
    private int size;

    Chunk(long floor, int width) {
        this.floor = floor;
        this.width = width;
        cells = new long[MIN_ROWS * width];
    }

    int size() {
        return size;
    }

    boolean isFull() {
        return size == MAX_ROWS;
    }

    boolean covers(long key) {
        return key >= floor && (next == null || key < next.floor);
    }

    /** Returns the first row whose key is at least this one, or the size if there is none. */
    int firstRowFrom(long key) {
        if (size == 0 || key <= get(0, 0)) {
            return 0;
        }
        int low = key > get(size - 1, 0) ? size : 1;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (get(middle, 0) < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    long get(int row, int cell) {
        return cells[(start + row) * width + cell];
    }

    void set(int row, int cell, long value) {
        cells[(start + row) * width + cell] = value;
    }

    @Nullable
    Object attachment(int row) {
        return attachments == null ? null : attachments[start + row];
    }

    void attach(int row, @Nullable Object attachment) {
        if (attachments == null && attachment != null) {
            attachments = new Object[capacity()];
        }
        if (attachments != null) {
            attachments[start + row] = attachment;
        }
    }

    /** Adds a row if its place is after the last, and there is room there. */
    boolean append(long key) {
        int at = (start + size) * width;
        if (size == 0 || at == cells.length || key <= cells[at - width]) {
            return false;
        }
        cells[at] = key;
        size++;
        return true;
    }

    void insert(int row, long key) {
        if (start > 0 && row < size / 2) {
            shift(0, row, -1);
            start--;
        } else {
            if (start + size == capacity()) {
                repack();
            }
            shift(row, size, 1);
        }
        size++;
        set(row, 0, key);
        attach(row, null);
    }

    void remove(int row) {
        if (row < size / 2) {
            shift(0, row, 1);
            attach(0, null);
            start++;
        } else {
            shift(row + 1, size, -1);
            attach(size - 1, null);
        }
        size--;
        if (capacity() > 4 * Math.max(size, MIN_ROWS)) {
            repack();
        }
    }

    /** Moves the rows from this one on to a new chunk that follows this chunk. */
    Chunk splitOff(int from, long upperFloor) {
        Chunk upper = new Chunk(upperFloor, width);
        // Rows that arrive in order will fill it.
        upper.take(this, from, size - from, MAX_ROWS);
        upper.next = next;
        next = upper;
        if (attachments != null) {
            Arrays.fill(attachments, start + from, start + size, null);
        }
        size = from;
        return upper;
    }

    private int capacity() {
        return cells.length / width;
    }

    private void shift(int from, int to, int by) {
        if (from < to) {
            System.arraycopy(cells, (start + from) * width, cells, (start + from + by) * width, (to - from) * width);
            if (attachments != null) {
                System.arraycopy(attachments, start + from, attachments, start + from + by, to - from);
            }
        }
    }

    private void repack() {
        take(this, 0, size, Math.min(Math.max(2 * size, MIN_ROWS), MAX_ROWS));
    }

    private void take(Chunk source, int from, int rows, int capacity) {
        int at = source.start + from;
        cells = Arrays.copyOfRange(source.cells, at * width, (at + capacity) * width);
        attachments = source.attachments == null ? null : Arrays.copyOfRange(source.attachments, at, at + capacity);
        start = 0;
        size = rows;
    }
}
