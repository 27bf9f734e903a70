package io.ferrymq.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.ferrymq.broker.access.UserFile;
import io.ferrymq.broker.embedded.ConfigFile;
import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.settings.SettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Any bytes in a file of settings or of users are understood, or are refused as a setting. */
class SettingsFuzzTest {
    @TempDir
    static Path root;

    static Stream<byte[]> seeds() {
        return Seeds.texts(
                "\uFEFF# Ferry\r\nmemoryBudget = 64MiB\r\nlisten: 127.0.0.1:1\nusers C:\\\\data\\u0041\\\n  more\nallowPlainText=true",
                "shop.password = pbkdf2-sha256:1:" + "A".repeat(22) + "==:" + "B".repeat(43)
                        + "=\nshop.send = a.*, b.#\n");
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) throws IOException {
        Path file = Files.write(root.resolve("ferry.properties"), input);
        read(() -> new ConfigFile(file).settings(EmbeddedBroker.SETTINGS));
        read(() -> new UserFile(file).read());
    }

    private static void read(Runnable reading) {
        try {
            reading.run();
        } catch (SettingException refusal) {
            Refusals.assertFitForALog(refusal);
        }
    }
}
