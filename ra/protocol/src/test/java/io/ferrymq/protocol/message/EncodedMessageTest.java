package io.ferrymq.protocol.message;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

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
