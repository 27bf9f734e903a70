package io.ferrymq.container;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** Another JVM, which tries for a data directory's lock and keeps it until it is closed. */
final class OtherProcess implements AutoCloseable {
    static final String NAME = "the other process";

    private static final int LOCKED = 'y';

    private final Process process;
    private final boolean holdsLock;

    OtherProcess(Path directory) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherProcess.class.getName(),
                        Files.createDirectories(directory).resolve("lock").toString())
                .start();
        holdsLock = process.getInputStream().read() == LOCKED;
    }

    static boolean canLock(Path directory) throws IOException {
        try (OtherProcess other = new OtherProcess(directory)) {
            return other.holdsLock;
        }
    }

    public static void main(String[] arguments) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(arguments[0], "rw")) {
            // Not from the start, where the holder's name must stay readable.
            if (file.getChannel().tryLock(1024, Integer.MAX_VALUE, false) != null) {
                file.writeBytes(NAME + "\n");
                System.out.write(LOCKED);
                System.out.flush();
                System.in.readAllBytes();
            }
        }
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }
}
