package io.ferrymq.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Results;
import io.ferrymq.protocol.wire.Standing;
import io.ferrymq.protocol.wire.Welcome;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Frames from a broker: each is refused, or means an event that can be written and read again. */
class EventFuzzTest {
    private static final List<Function<ByteBuffer, ?>> RESULTS =
            List.of(Welcome::read, Standing::read, Results::readPage, Results::readBranches);

    static Stream<byte[]> seeds() {
        EncodedMessage message = Seeds.messageTo(Seeds.QUEUE);
        Page page = new Page(List.of(new Page.Sighting(message, 1)), Page.Bookmark.END);
        return Stream.of(
                        reply(new Welcome(new UUID(1, 2), 3, new SizeLimit(1024), List.of(4L), false)::write),
                        reply(out -> Results.writePage(out, page)),
                        reply(out -> Results.writeBranches(out, List.of(Seeds.BRANCH))),
                        new Event.Refusal(2, BrokerException.Reason.LIMIT, "Too large"),
                        new Event.Deliver(1, 0, 1, 1, true, false, message),
                        new Event.Forward(Seeds.BATCH.position(), List.of(message)),
                        new Event.Heartbeat())
                .map(event -> Frames.of(List.of(Frames.body(event::write))));
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) {
        Frames.read(input, body -> {
            Event event = Event.decode(body);
            assertEquals(
                    Frames.body(event::write),
                    Frames.body(assertDoesNotThrow(() -> Event.decode(Frames.body(event::write)))::write));
            if (event instanceof Event.Reply reply) {
                RESULTS.forEach(result -> readAs(result, reply));
            }
        });
    }

    private static void readAs(Function<ByteBuffer, ?> result, Event.Reply reply) {
        try {
            ProtocolException.decoding(reply.result().duplicate(), result);
        } catch (ProtocolException refusal) {
            Refusals.assertFitForALog(refusal);
        }
    }

    private static Event reply(Consumer<ByteWriter> result) {
        return new Event.Reply(1, Frames.body(result));
    }
}
