package io.ferrymq.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * This process's input and output, which unlike {@link System#out} report a failure.
 *
 * <p>A JVM that is started with them closed reuses their descriptors: the first for its own classes, and the second for
 * {@code /dev/null}. The one would be sent as a body, and the other would swallow messages.
 */
final class StandardStreams {
    private static final Path INPUT = Path.of("/dev/stdin");
    private static final Path OUTPUT = Path.of("/dev/stdout");

    private StandardStreams() {}

    static InputStream input() {
        return !isInputClosed()
                ? System.in
                : new InputStream() {
                    @Override
                    public int read() throws IOException {
                        throw new IOException("Standard input is closed.");
                    }

                    @Override
                    public int read(byte[] bytes, int offset, int length) throws IOException {
                        return read();
                    }
                };
    }

    static OutputStream output() {
        boolean closed = isInputClosed() && isSame(OUTPUT, Path.of("/dev/null"));
        return new FileOutputStream(closed ? new FileDescriptor() : FileDescriptor.out);
    }

    /** Java tells only whether the input and the output both are. Linux tells of each, by the device's name. */
    static boolean isOutputATerminal() {
        try {
            return OUTPUT.toRealPath().toString().matches("/dev/(pts/|tty|console).*");
        } catch (IOException pipeOrOtherSystem) {
            return false;
        }
    }

    /** A pipe or a terminal has nothing to sync, and would report that as a failure. */
    static void syncIfFile(OutputStream output) throws IOException {
        if (output instanceof FileOutputStream standard && Files.isRegularFile(OUTPUT)) {
            standard.getFD().sync();
        }
    }

    private static boolean isInputClosed() {
        return isSame(INPUT, Path.of(System.getProperty("java.home"), "lib", "modules"));
    }

    private static boolean isSame(Path stream, Path file) {
        try {
            return Files.isSameFile(stream, file);
        } catch (IOException notOnThisSystem) {
            return false;
        }
    }
}
