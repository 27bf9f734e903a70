package io.ferrymq.protocol.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CodecTest {
    @Property(seed = "1", tries = 500)
    void aRequestComesBackAsItWasWritten(@ForAll Command.Type type, @ForAll long seed) throws ProtocolException {
        Request request = new Samples(seed).request(type);

        assertThat(request.command().type()).isEqualTo(type);
        assertSame(Request.decode(sent(request::write)), request);
    }

    @Property(seed = "2", tries = 100)
    void eventsAndResultsComeBackAsTheyWereWritten(@ForAll long seed) throws ProtocolException {
        Samples samples = new Samples(seed);
        Event event = samples.event();
        Welcome welcome = samples.welcome();
        Page page = samples.page();

        assertSame(Event.decode(sent(event::write)), event);
        assertSame(ProtocolException.decoding(written(welcome::write), Welcome::read), welcome);
        assertSame(ProtocolException.decoding(written(out -> Results.writePage(out, page)), Results::readPage), page);
    }

    @Property(seed = "3", tries = 5000)
    void aDamagedFrameDecodesOrFailsAsAProtocolError(@ForAll Command.Type type, @ForAll long seed) {
        Samples samples = new Samples(seed);
        ByteBuffer request = samples.mutated(written(samples.request(type)::write));
        ByteBuffer event = samples.mutated(written(samples.event()::write));

        assertThat(Stream.of(catchThrowable(() -> Request.decode(request)), catchThrowable(() -> Event.decode(event))))
                .allMatch(failure -> failure == null || failure instanceof ProtocolException);
    }

    @Property(seed = "4", tries = 30)
    void fragmentsComeTogetherHoweverTheyAreInterleavedAndHoldOnlyWhatHasArrived(@ForAll long seed)
            throws ProtocolException {
        reassembleThree(new Random(seed), Reassembler::new);
    }

    @Property(seed = "5", tries = 30)
    void aTrustedSendersFragmentsComeTogetherToo(@ForAll long seed) throws ProtocolException {
        reassembleThree(new Random(seed), bytes -> Reassembler.trusting());
    }

    @Test
    void aMessageThatFillsAFrameOutlivesTheNextUseOfItsArray() throws ProtocolException {
        Envelope envelope = new Envelope(new UUID(0, 1), 0, Address.queue("orders"), true, 4, 0, 0, 0);
        ByteBuffer body = ByteBuffer.allocate(Framing.MAX_FRAME_BYTES - 200);
        Request request = new Request(
                1, new Command.Send(EncodedMessage.encode(envelope, Labels.NONE, Map.of(), BodyType.BYTES, body)));
        byte[] frame = Values.readBytes(sent(request::write).rewind());

        Request decoded = Request.decode(ByteBuffer.wrap(frame));
        Arrays.fill(frame, (byte) -1);

        assertThat(written(decoded::write)).isEqualTo(written(request::write));
    }

    @Test
    void theLimitIsOnAllThatIsIncomplete() throws ProtocolException {
        Reassembler reassembler = new Reassembler(1 << 20);
        reassembler.accept(nextFragment(1, new Outgoing(out -> out.putBytes(new byte[600_000]))));

        assertThatThrownBy(() ->
                        reassembler.accept(nextFragment(2, new Outgoing(out -> out.putBytes(new byte[600_000])))))
                .isInstanceOf(ProtocolException.class);
    }

    private static void reassembleThree(Random random, LongFunction<Reassembler> forBytes) throws ProtocolException {
        List<Consumer<ByteWriter>> encoders =
                Stream.generate(() -> largeBody(random)).limit(3).toList();
        List<Outgoing> bodies = encoders.stream().map(Outgoing::new).toList();
        Reassembler reassembler =
                forBytes.apply(bodies.stream().mapToLong(Outgoing::size).sum());
        long[] arrived = new long[bodies.size()];
        ByteBuffer reused = ByteBuffer.allocateDirect(Framing.MAX_FRAME_BYTES);

        while (bodies.stream().anyMatch(Outgoing::hasFrames)) {
            int stream = random.nextInt(bodies.size());
            Outgoing body = bodies.get(stream);
            if (body.hasFrames()) {
                ByteBuffer whole = reassembler.accept(
                        reused.clear().put(nextFragment(stream, body)).flip());
                arrived[stream] = body.hasFrames() ? arrived[stream] + Framing.FRAGMENT_BYTES : 0;

                assertThat(whole).isEqualTo(body.hasFrames() ? null : written(encoders.get(stream)));
                assertThat(reassembler.bytesHeld())
                        .isEqualTo(LongStream.of(arrived).sum());
            }
        }
    }

    /** Has short and long arrays, and a length that is at or next to a whole number of fragments. */
    private static Consumer<ByteWriter> largeBody(Random random) {
        List<byte[]> arrays = new ArrayList<>();
        int left = random.nextInt(2, 5) * Framing.FRAGMENT_BYTES + random.nextInt(-1, 2);
        while (left > 0) {
            int length = random.nextInt(random.nextBoolean() ? 500 : 200_000);
            byte[] array = new byte[length + 2 * Integer.BYTES > left ? left - Integer.BYTES : length];
            random.nextBytes(array);
            arrays.add(array);
            left -= Integer.BYTES + array.length;
        }
        return out -> arrays.forEach(array -> out.putInt(array.length).putLasting(array, 0, array.length));
    }

    private static ByteBuffer nextFragment(int stream, Outgoing body) {
        return written(out -> body.writeFragment(stream, out::putRaw)).position(Framing.LENGTH_BYTES);
    }

    private static ByteBuffer sent(Consumer<ByteWriter> encoder) {
        ByteBuffer frame = written(out -> new Outgoing(encoder).writeWhole(out::putRaw));
        assertThat(frame.getInt()).isEqualTo(frame.remaining());
        return frame;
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
