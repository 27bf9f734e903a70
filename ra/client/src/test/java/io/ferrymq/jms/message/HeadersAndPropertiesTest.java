package io.ferrymq.jms.message;

import static io.ferrymq.jms.message.Trips.envelope;
import static io.ferrymq.jms.message.Trips.foreign;
import static io.ferrymq.jms.message.Trips.receive;
import static io.ferrymq.jms.message.Trips.roundTrip;
import static io.ferrymq.jms.message.Trips.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.jms.destination.FerryTemporaryQueue;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class HeadersAndPropertiesTest {
    private final Message message = Messages.plain();

    @Test
    void senderAndReceiverSeeTheAssignedHeaders() throws JMSException {
        Message foreignMessage = foreign(Message.class, Messages.plain());
        send(foreignMessage);
        message.setJMSMessageID("ID:ignored");
        message.setJMSPriority(1);

        for (Message seen : List.of(roundTrip(message), message, foreignMessage)) {
            assertThat(seen.getJMSMessageID()).isEqualTo("ID:" + new UUID(0, 1));
            assertThat(seen.getJMSDestination()).isEqualTo(Trips.ORDERS);
            assertThat(seen.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
            assertThat(seen.getJMSPriority()).isEqualTo(8);
            assertThat(seen.getJMSTimestamp()).isEqualTo(1000);
            assertThat(seen.getJMSDeliveryTime()).isEqualTo(2000);
            assertThat(seen.getJMSExpiration()).isEqualTo(3000);
            assertThat(seen.getJMSRedelivered()).isFalse();
        }
    }

    @Test
    void aMessageCanBeChangedAndSentAgain() throws JMSException {
        message.setIntProperty("n", 1);
        Message first = roundTrip(message);
        String firstId = message.getJMSMessageID();
        message.setIntProperty("n", 2);
        Message second = receive(Messages.encodeForSend(message, envelope(2), Trips.ORDERS));

        assertThat(first.getIntProperty("n")).isEqualTo(1);
        assertThat(second.getIntProperty("n")).isEqualTo(2);
        assertThat(message.getJMSMessageID())
                .isEqualTo(second.getJMSMessageID())
                .isNotEqualTo(firstId);
    }

    @Test
    void theHeadersOfAReceivedMessageCanBeChanged() throws JMSException {
        message.setJMSType("order");
        message.setJMSReplyTo(new FerryTemporaryQueue("t", address -> {}));
        Message received = roundTrip(message);
        received.setJMSMessageID(null);
        received.setJMSCorrelationID("c");
        assertThat(received.getJMSMessageID()).isNull();

        Message forwarded = roundTrip(received);

        assertThat(forwarded.getJMSType()).isEqualTo("order");
        assertThat(forwarded.getJMSCorrelationID()).isEqualTo("c");
        assertThat(forwarded.getJMSReplyTo()).isEqualTo(message.getJMSReplyTo());
    }

    @Test
    void aCorrelationIdInBytesIsCopiedAndKeptExactly() throws JMSException {
        byte[] id = {-1, 0, 1};
        message.setJMSCorrelationIDAsBytes(id);
        id[0] = 9;
        message.getJMSCorrelationIDAsBytes()[1] = 9;

        assertThat(roundTrip(message).getJMSCorrelationIDAsBytes()).containsExactly(-1, 0, 1);
    }

    @Test
    void aCorrelationIdIsReadInEitherForm() throws JMSException {
        message.setJMSCorrelationID("é");
        message.setJMSCorrelationIDAsBytes(message.getJMSCorrelationIDAsBytes());

        assertThat(message.getJMSCorrelationID()).isEqualTo("é");
    }

    @Test
    void theDeliveryCountIsSetOnReceiptAndNeverSentOn() throws JMSException {
        message.setStringProperty("JMSXGroupID", "g");
        Message received = Messages.received(send(message), 3, Trips.NO_TRUST, null);

        assertThat(send(received).properties()).containsOnlyKeys("JMSXGroupID");
        assertThat(received.getJMSRedelivered()).isTrue();
        assertThat(received.getObjectProperty("JMSXDeliveryCount")).isEqualTo(3);
    }

    @Test
    void receivedPropertiesAreReadOnlyUntilCleared() throws JMSException {
        message.setIntProperty("old", 1);
        Message received = roundTrip(message);
        received.clearBody();
        assertThatThrownBy(() -> received.setIntProperty("n", 2)).isInstanceOf(MessageNotWriteableException.class);

        received.clearProperties();
        assertThat(received.getPropertyNames().hasMoreElements()).isFalse();
        received.setIntProperty("n", 2);

        assertThat(send(received).properties()).containsOnlyKeys("n");
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(strings = {"1st", "a-b", "a b", "NULL", "BETWEEN"})
    void refusesANameThatIsNoIdentifier(String name) {
        assertThatThrownBy(() -> message.setIntProperty(name, 1)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void takesASelectorWordInLowerCaseAsAName() throws JMSException {
        message.setIntProperty("in", 1);

        assertThat(send(message).properties()).containsOnlyKeys("in");
    }

    @Test
    void refusesPropertiesOfOtherTypes() {
        for (Object value : List.of('c', new byte[1], BigDecimal.ONE)) {
            assertThatThrownBy(() -> message.setObjectProperty("größe", value))
                    .isInstanceOf(MessageFormatException.class)
                    .hasMessageContainingAll("größe", value.getClass().getTypeName());
        }
    }

    @Test
    void aPropertyBagHasALiveViewAndCopiesItself() throws JMSException {
        MessageProperties properties = new MessageProperties();
        Set<String> names = properties.names();
        properties.set("n", 1L);
        properties.copyTo(message);

        assertThat(names).containsExactly("n").isUnmodifiable();
        properties.clear();
        assertThat(names).isEmpty();
        assertThat(message.getObjectProperty("n")).isEqualTo(1L);
    }

    @Test
    void acknowledgingCallsTheAcknowledger() throws JMSException {
        AtomicInteger calls = new AtomicInteger();
        roundTrip(message).acknowledge();
        Messages.received(send(message), 1, Trips.NO_TRUST, calls::incrementAndGet)
                .acknowledge();

        assertThat(calls).hasValue(1);
    }
}
