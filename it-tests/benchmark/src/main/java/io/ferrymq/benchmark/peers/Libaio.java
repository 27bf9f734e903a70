package io.ferrymq.benchmark.peers;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Artemis's native library for the ASYNCIO journal. Its distribution has it on the library path; its jar does not. */
public final class Libaio {
    private static final String LIBRARY = "libartemis-native-64.so";

    private Libaio() {}

    /** Copies the library out of its jar, and returns the flag with which a JVM finds it. */
    public static String unpackInto(Path directory) throws IOException {
        URL packed = Libaio.class.getResource("/lib/linux-x86_64/" + LIBRARY);
        // Never overwritten in place, since this JVM may have it mapped.
        Files.deleteIfExists(directory.resolve(LIBRARY));
        FileUtils.copyURLToFile(packed, directory.resolve(LIBRARY).toFile());
        return "-Djava.library.path=" + directory;
    }

    /** Whether the library loads on this machine, which takes x86-64 Linux with libaio installed. */
    public static boolean isUsable(Path scratch) {
        try {
            unpackInto(scratch);
            System.load(scratch.resolve(LIBRARY).toAbsolutePath().toString());
            return true;
        } catch (IOException | UnsatisfiedLinkError unusable) {
            return false;
        }
    }
}
