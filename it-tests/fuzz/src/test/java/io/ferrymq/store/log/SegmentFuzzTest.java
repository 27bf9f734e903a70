package io.ferrymq.store.log;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.ferrymq.fuzz.MemoryDisk;
import io.ferrymq.protocol.message.ByteWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** An input is a byte that picks a segment, two that pick a byte to spoil after the checksums are mended, and the file. */
class SegmentFuzzTest {
    private static final int PREFIX_BYTES = 3;

    static Stream<byte[]> seeds() {
        return IntStream.range(0, 6)
                .boxed()
                .flatMap(choice -> Stream.of(-1, 40)
                        .map(spoiled -> new ByteWriter(0)
                                .putByte(choice)
                                .putShort(spoiled)
                                .putRaw(ByteBuffer.wrap(ForgedLog.soundFile(Segments.logName(choice % 3))))
                                .toArray()));
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) throws IOException {
        if (input.length < PREFIX_BYTES) {
            return;
        }
        int choice = Byte.toUnsignedInt(input[0]) % 6;
        int spoiled = ByteBuffer.wrap(input).getChar(1);
        byte[] file = Arrays.copyOfRange(input, PREFIX_BYTES, input.length);
        ForgedLog.mendChecksums(ByteBuffer.wrap(file), choice % 3);
        if (spoiled < file.length) {
            file[spoiled]++;
        }
        MemoryDisk disk = ForgedLog.with(Segments.logName(choice % 3), file);
        if (choice >= 3) {
            disk.delete(Segments.indexName(choice % 3));
        }
        ForgedLog.assertUnderstood(disk);
    }
}
