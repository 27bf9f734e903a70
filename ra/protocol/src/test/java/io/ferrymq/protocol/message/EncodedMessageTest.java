package io.ferrymq.protocol.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodedMessageTest {
    private static final Envelope ENVELOPE = new Envelope(new UUID(0, 1), 0, Address.queue("orders"), true, 4, 0, 0, 0);

    @Property(seed = "1", tries = 300)
    void everySectionComesBackFromTheBytes(
            @ForAll("envelopes") Envelope envelope,
            @ForAll("labels") Labels labels,
            @ForAll("properties") Map<String, Object> properties,
            @ForAll BodyType bodyType,
            @ForAll byte[] body) {
        ByteBuffer source = ByteBuffer.wrap(body);
        EncodedMessage sent = EncodedMessage.encode(envelope, labels, properties, bodyType, source);

        EncodedMessage received = EncodedMessage.wrap(sent.bytes().clone());

        assertThat(source.position()).isZero();
        assertThat(received.envelope()).isEqualTo(envelope);
        assertThat(received.labels()).usingRecursiveComparison().isEqualTo(labels);
        assertThat(received.properties()).containsExactlyEntriesOf(properties);
        assertThat(received.bodyType()).isEqualTo(bodyType);
        assertThat(received.body()).isEqualTo(ByteBuffer.wrap(body));
    }

    @Property(seed = "2", tries = 100)
    void aBodyThatLiesApartMakesNoDifference(
            @ForAll("envelopes") Envelope envelope,
            @ForAll("envelopes") Envelope next,
            @ForAll("properties") Map<String, Object> properties,
            @ForAll @IntRange(min = 20_000, max = 60_000) int length,
            @ForAll @IntRange(max = 100) int margin) {
        byte[] array = new byte[length + 2 * margin];
        new Random(length).nextBytes(array);
        ByteBuffer body = ByteBuffer.wrap(array, margin, length);
        EncodedMessage whole = EncodedMessage.encode(envelope, Labels.NONE, properties, BodyType.BYTES, body);
        EncodedMessage sent = EncodedMessage.encodeSharing(envelope, Labels.NONE, properties, BodyType.BYTES, body);
        EncodedMessage arrived = EncodedMessage.sharing(
                Values.readView(sent.write(new ByteWriter(0)).view()));

        assertThat(sent.body().array()).isSameAs(array);
        assertThat(List.of(sent, arrived)).allSatisfy(message -> {
            assertThat(message.bytes()).isEqualTo(whole.bytes());
            assertThat(message.size()).isEqualTo(whole.size());
            assertThat(message.markedAsSeen().bytes())
                    .isEqualTo(whole.markedAsSeen().bytes());
            assertThat(message.readdressed(next, false).bytes())
                    .isEqualTo(whole.readdressed(next, false).bytes());
        });
    }

    @Test
    void aMessageKeepsNoArrayThatIsMuchLargerThanItself() {
        ByteBuffer body = ByteBuffer.allocate(200_000).limit(100_000);

        assertThat(largeMessage(body).body().array()).hasSizeLessThan(101_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 16, 17, 200_000, Integer.MAX_VALUE})
    void aLargeMessageThatMisplacesItsBodyIsRefused(int bodyAt) {
        ByteBuffer bytes =
                ByteBuffer.wrap(largeMessage(ByteBuffer.allocate(100_000)).bytes());

        assertThatIllegalArgumentException().isThrownBy(EncodedMessage.sharing(bytes.putInt(9, bodyAt))::checkForm);
    }

    private static EncodedMessage largeMessage(ByteBuffer body) {
        return EncodedMessage.encodeSharing(ENVELOPE, Labels.NONE, Map.of(), BodyType.BYTES, body);
    }

    static Stream<EncodedMessage> whatNoApplicationCanSend() {
        BiFunction<Labels, Map<String, ?>, EncodedMessage> message = (labels, properties) ->
                EncodedMessage.encode(ENVELOPE, labels, properties, BodyType.NONE, ByteBuffer.allocate(0));
        return Stream.of(
                message.apply(new Labels(Address.queue(" "), null, null), Map.of()),
                message.apply(new Labels(null, 7, null), Map.of()),
                message.apply(Labels.NONE, Map.of("letter", 'c')),
                message.apply(Labels.NONE, Map.of("bytes", new byte[1])));
    }

    @ParameterizedTest
    @MethodSource("whatNoApplicationCanSend")
    void headersThatAConsumerCouldNotReadOrForwardAreRefused(EncodedMessage message) {
        assertThatIllegalArgumentException().isThrownBy(message::checkForm);
    }

    @Provide
    Arbitrary<Envelope> envelopes() {
        return Samples.envelopes();
    }

    @Provide
    Arbitrary<Labels> labels() {
        return Samples.labels();
    }

    @Provide
    Arbitrary<Map<String, Object>> properties() {
        return Samples.properties();
    }
}
