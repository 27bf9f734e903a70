package io.ferrymq.store.log;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** An input is an index without its checksum. */
class IndexFuzzTest {
    private static final String INDEX = Segments.indexName(1);

    static Stream<byte[]> seeds() {
        return Stream.of(ForgedLog.withoutChecksum(INDEX));
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) throws IOException {
        ForgedLog.assertUnderstood(ForgedLog.with(INDEX, ForgedLog.withChecksum(input, true)));
    }
}
