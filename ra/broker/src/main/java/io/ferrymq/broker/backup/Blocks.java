package io.ferrymq.broker.backup;

/**
 * How a backup's content is framed, in every version. Each checksum is the CRC32C of all lengths and pieces so far, so a
 * block that is missing or out of place shows as well as one that has changed.
 *
 * <pre>
 * backup  | "FerryBak" | block | block | ... |
 * block   | length: 4 | a piece of the content | checksum: 4 |
 * </pre>
 */
final class Blocks {
    static final String MAGIC = "FerryBak";
    static final int PIECE_BYTES = 1 << 20;
    static final int FRAME_BYTES = 2 * Integer.BYTES;

    private Blocks() {}

    /** Every piece but the last is full. */
    static long sizeFor(long contentBytes) {
        return MAGIC.length() + contentBytes + FRAME_BYTES * ((contentBytes + PIECE_BYTES - 1) / PIECE_BYTES);
    }
}
