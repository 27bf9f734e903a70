package io.ferrymq.protocol.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.message.ByteWriter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CodecTest {
    @Property(seed = "1", tries = 500)
    void aRequestComesBackAsItWasWritten(@ForAll Command.Type type, @ForAll long seed) throws ProtocolException {
        Request request = new Samples(seed).request(type);

        assertThat(request.command().type()).isEqualTo(type);
        assertSame(Request.decode(request.encode()), request);
    }

    @Property(seed = "2", tries = 100)
    void eventsAndResultsComeBackAsTheyWereWritten(@ForAll long seed) throws ProtocolException {
        Samples samples = new Samples(seed);
        Event event = samples.event();
        Welcome welcome = samples.welcome();
        Page page = samples.page();

        assertSame(Event.decode(event.encode()), event);
        assertSame(ProtocolException.decoding(written(welcome::write), Welcome::read), welcome);
        assertSame(ProtocolException.decoding(written(out -> Results.writePage(out, page)), Results::readPage), page);
    }

    @Property(seed = "3", tries = 5000)
    void aDamagedFrameDecodesOrFailsAsAProtocolError(@ForAll Command.Type type, @ForAll long seed) {
        Samples samples = new Samples(seed);
        ByteBuffer request = samples.mutated(samples.request(type).encode());
        ByteBuffer event = samples.mutated(samples.event().encode());

        assertThat(Stream.of(catchThrowable(() -> Request.decode(request)), catchThrowable(() -> Event.decode(event))))
                .allMatch(failure -> failure == null || failure instanceof ProtocolException);
    }

    @Property(seed = "4", tries = 30)
    void fragmentsComeTogetherHoweverTheyAreInterleavedAndHoldOnlyWhatHasArrived(@ForAll long seed)
            throws ProtocolException {
        Random random = new Random(seed);
        List<ByteBuffer> bodies =
                Stream.generate(() -> largeBody(random)).limit(3).toList();
        Reassembler reassembler =
                new Reassembler(bodies.stream().mapToLong(ByteBuffer::limit).sum());

        while (bodies.stream().anyMatch(ByteBuffer::hasRemaining)) {
            int stream = random.nextInt(bodies.size());
            ByteBuffer body = bodies.get(stream);
            if (body.hasRemaining()) {
                ByteBuffer whole = reassembler.accept(nextFrame(stream, body));

                assertThat(whole).isEqualTo(body.hasRemaining() ? null : body.slice(0, body.limit()));
                assertThat(reassembler.bytesHeld())
                        .isEqualTo(bodies.stream()
                                .filter(ByteBuffer::hasRemaining)
                                .mapToLong(ByteBuffer::position)
                                .sum());
            }
        }
    }

    @Test
    void theLimitIsOnAllThatIsIncomplete() throws ProtocolException {
        Reassembler reassembler = new Reassembler(1 << 20);
        reassembler.accept(nextFrame(1, ByteBuffer.allocate(600_000)));

        assertThatThrownBy(() -> reassembler.accept(nextFrame(2, ByteBuffer.allocate(600_000))))
                .isInstanceOf(ProtocolException.class);
    }

    /** Its length is at or next to a whole number of fragments. */
    private static ByteBuffer largeBody(Random random) {
        byte[] bytes = new byte[random.nextInt(2, 5) * Framing.FRAGMENT_BYTES + random.nextInt(-1, 2)];
        random.nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }

    private static ByteBuffer nextFrame(int stream, ByteBuffer body) {
        Framing.Fragment fragment = Framing.nextFragment(stream, body);
        return written(out -> out.putRaw(fragment.header()).putRaw(fragment.bytes()))
                .position(Framing.LENGTH_BYTES);
    }

    private static ByteBuffer written(Consumer<ByteWriter> writing) {
        ByteWriter out = new ByteWriter(0);
        writing.accept(out);
        return out.view();
    }

    private static void assertSame(Object decoded, Object original) {
        assertThat(decoded).usingRecursiveComparison().isEqualTo(original);
    }
}
