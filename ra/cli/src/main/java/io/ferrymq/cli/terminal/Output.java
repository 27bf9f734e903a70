package io.ferrymq.cli.terminal;

import io.ferrymq.protocol.support.Text;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Serial;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;

/** A command's results, buffered until it flushes them or ends. Every method throws {@link Failure} if a write fails. */
public final class Output {
    private static final int BUFFER_BYTES = 64 * 1024;

    /** The output is closed, or its disk is full. */
    public static final class Failure extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1;

        Failure(IOException cause) {
            super("Cannot write to standard output (" + cause.getMessage() + ").", cause);
        }

        /** Tells whether the reader has merely had enough, as {@code head} does. */
        public boolean isBrokenPipe() {
            return String.valueOf(getMessage()).contains("Broken pipe");
        }
    }

    private interface Write {
        void run() throws IOException;
    }

    private final OutputStream target;
    private final OutputStream buffered;
    private final Charset charset;

    public Output(OutputStream target, Charset charset) {
        this.target = target;
        this.charset = charset;
        buffered = new BufferedOutputStream(target, BUFFER_BYTES);
    }

    /** Writes one line, with all that could act on a terminal spelt out. */
    public void line(String text) {
        write(ByteBuffer.wrap((Text.visible(text) + System.lineSeparator()).getBytes(charset)));
    }

    /** Writes the bytes as they are. */
    public void write(ByteBuffer bytes) {
        attempt(() -> buffered.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining()));
    }

    public void flush() {
        attempt(buffered::flush);
    }

    /** Flushes, and if the output is a file, waits until it is on the disk. */
    public void sync() {
        flush();
        attempt(() -> StandardStreams.syncIfFile(target));
    }

    /** Returns a writer that flushes each line and ignores failures, for Ferry's own words. */
    public PrintWriter writer() {
        return new PrintWriter(buffered, true, charset);
    }

    Charset charset() {
        return charset;
    }

    private static void attempt(Write write) {
        try {
            write.run();
        } catch (IOException e) {
            throw new Failure(e);
        }
    }
}
