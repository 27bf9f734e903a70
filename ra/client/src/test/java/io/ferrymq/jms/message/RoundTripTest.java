package io.ferrymq.jms.message;

import static io.ferrymq.jms.message.Trips.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.MessageEOFException;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RoundTripTest {
    @Property(seed = "7262", tries = 200)
    void valuesSurviveSendingAndForwarding(@ForAll("values") List<Object> values, @ForAll String text)
            throws JMSException {
        MapMessage sentMap = Messages.map();
        StreamMessage sentStream = Messages.stream();
        TextMessage sentText = Messages.text();
        sentText.setText(text);
        sentText.setStringProperty("text", text);
        for (int i = 0; i < values.size(); i++) {
            sentMap.setObject(text + i, values.get(i));
            sentStream.writeObject(values.get(i));
        }

        MapMessage map = roundTrip(roundTrip(sentMap));
        StreamMessage stream = roundTrip(roundTrip(sentStream));
        TextMessage forwardedText = roundTrip(roundTrip(sentText));

        assertThat(forwardedText.getText()).isEqualTo(text);
        assertThat(forwardedText.getStringProperty("text")).isEqualTo(text);
        for (int i = 0; i < values.size(); i++) {
            assertThat(map.itemExists(text + i)).isTrue();
            assertThat(map.getObject(text + i)).isEqualTo(values.get(i));
            assertThat(stream.readObject()).isEqualTo(values.get(i));
        }
        assertThatThrownBy(stream::readObject).isInstanceOf(MessageEOFException.class);
    }

    @Provide
    Arbitrary<List<Object>> values() {
        return Arbitraries.<Object>oneOf(
                        Arbitraries.of(true, false),
                        Arbitraries.bytes(),
                        Arbitraries.shorts(),
                        Arbitraries.chars(),
                        Arbitraries.integers(),
                        Arbitraries.longs(),
                        Arbitraries.floats(),
                        Arbitraries.doubles(),
                        Arbitraries.strings(),
                        Arbitraries.bytes().array(byte[].class))
                .injectNull(0.1)
                .list()
                .ofMaxSize(20);
    }
}
