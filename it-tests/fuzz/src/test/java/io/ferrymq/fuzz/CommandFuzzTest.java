package io.ferrymq.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Outgoing;
import io.ferrymq.protocol.wire.Request;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Frames from a client: each is refused, or means a command that can be written and read again. */
class CommandFuzzTest {
    static Stream<byte[]> seeds() {
        Command hello = new Command.Hello(new UUID(1, 2), 1000, new Credentials("shop", "secret"));
        ByteWriter firstFragment = new ByteWriter(0);
        new Outgoing(out -> out.putRaw(ByteBuffer.allocate(1 << 20))).writeFragment(1, firstFragment::putRaw);
        return Stream.concat(
                Seeds.conversations(1).stream().map(Frames::ofCommands),
                Stream.of(Frames.ofCommands(List.of(hello)), Arrays.copyOf(firstFragment.toArray(), 32)));
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) {
        Frames.read(input, body -> {
            ByteBuffer written = Frames.body(Request.decode(body)::write);
            assertEquals(written, Frames.body(assertDoesNotThrow(() -> Request.decode(written.duplicate()))::write));
        });
    }
}
