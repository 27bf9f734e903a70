package io.ferrymq.protocol.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EncodedMessageTest {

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

    static Stream<EncodedMessage> whatNoApplicationCanSend() {
        Envelope envelope = new Envelope(new UUID(0, 1), 0, Address.queue("orders"), true, 4, 0, 0, 0);
        BiFunction<Labels, Map<String, ?>, EncodedMessage> message = (labels, properties) ->
                EncodedMessage.encode(envelope, labels, properties, BodyType.NONE, ByteBuffer.allocate(0));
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
