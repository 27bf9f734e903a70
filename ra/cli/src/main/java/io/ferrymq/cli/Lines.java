package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Splits a stream at each line feed, without decoding it. Owned by the command's thread. */
final class Lines {
    private static final int MOST_FIRST_LINE_BYTES = 4096;
    private static final ByteBuffer BYTE_ORDER_MARK = UTF_8.encode("\uFEFF").asReadOnlyBuffer();

    private final InputStream in;
    private final boolean text;
    private final int mostBytes;
    private final byte[] buffer = new byte[64 * 1024];
    private int start;
    private int end;
    private long count;

    /** A text loses its byte-order mark, and the carriage return at the end of each line. */
    Lines(InputStream in, boolean text, int mostBytes) {
        this.in = in;
        this.text = text;
        this.mostBytes = mostBytes;
    }

    static InputStream open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw CommandFailure.mistake(file + " is a directory. Name a file.");
        }
        if (Files.notExists(file)) {
            throw CommandFailure.mistake("There is no file " + file + ".");
        }
        // Unlike a channel's, this stream can tell how much a pipe holds.
        return new FileInputStream(file.toFile());
    }

    /** Returns the first line of a text file, without the spaces around it. */
    static String firstIn(Path file) throws IOException {
        try (InputStream in = open(file)) {
            return firstIn(in).strip();
        }
    }

    static String firstIn(InputStream in) throws IOException {
        ByteBuffer line = new Lines(in, true, MOST_FIRST_LINE_BYTES).next();
        return line == null ? "" : UTF_8.decode(line).toString();
    }

    /** Returns null at the end of the stream. A last line needs no line feed. */
    @Nullable
    ByteBuffer next() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        boolean ended = false;
        while (!ended && (start < end || fill())) {
            int stop = endOfLine();
            if (stop - start > mostBytes - line.size()) {
                throw new CommandFailure(Exit.FAILED, "Line " + (count + 1) + " has over " + mostBytes + " bytes.");
            }
            line.write(buffer, start, stop - start);
            ended = stop < end;
            start = ended ? stop + 1 : stop;
        }
        if (!ended && line.size() == 0) {
            return null;
        }
        count++;
        ByteBuffer bytes = ByteBuffer.wrap(line.toByteArray());
        return text ? withoutMarks(bytes) : bytes;
    }

    /** Tells whether a whole line is at hand, so that {@link #next} cannot wait for its writer. */
    boolean hasLineAtHand() throws IOException {
        if (endOfLine() == end && end - start < buffer.length && in.available() > 0) {
            fill();
        }
        return endOfLine() < end;
    }

    long count() {
        return count;
    }

    private int endOfLine() {
        int at = start;
        while (at < end && buffer[at] != '\n') {
            at++;
        }
        return at;
    }

    private boolean fill() throws IOException {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        int read = in.read(buffer, end, buffer.length - end);
        end += Math.max(read, 0);
        return read > 0;
    }

    private ByteBuffer withoutMarks(ByteBuffer line) {
        int mark = BYTE_ORDER_MARK.remaining();
        if (count == 1 && line.remaining() >= mark && line.slice(0, mark).equals(BYTE_ORDER_MARK)) {
            line.position(mark);
        }
        if (line.hasRemaining() && line.get(line.limit() - 1) == '\r') {
            line.limit(line.limit() - 1);
        }
        return line;
    }
}
