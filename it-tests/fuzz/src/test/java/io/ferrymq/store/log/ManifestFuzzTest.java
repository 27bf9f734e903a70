package io.ferrymq.store.log;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** An input is a manifest without its checksum. */
class ManifestFuzzTest {
    static Stream<byte[]> seeds() {
        return Stream.of(ForgedLog.withoutChecksum(Manifest.FILE));
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) throws IOException {
        ForgedLog.assertUnderstood(ForgedLog.with(Manifest.FILE, ForgedLog.withChecksum(input, false)));
    }
}
