package io.ferrymq.jms.message;

import static io.ferrymq.jms.message.Trips.envelope;
import static io.ferrymq.jms.message.Trips.foreign;
import static io.ferrymq.jms.message.Trips.receive;
import static io.ferrymq.jms.message.Trips.roundTrip;
import static io.ferrymq.jms.message.Trips.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.jms.destination.FerryTopic;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Labels;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class BodyTest {
    private static final byte[] MALFORMED = {99, 99, 99};

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void aReceivedBodyIsReadOnlyUntilCleared(BodyType type) throws JMSException {
        Message received = roundTrip(filled(type));
        received.clearProperties();
        assertThatThrownBy(() -> fill(received)).isInstanceOf(MessageNotWriteableException.class);

        received.clearBody();
        assertThat(send(received).body()).isEqualTo(send(empty(type)).body());
        fill(received);
        assertThat(send(received).body()).isEqualTo(send(filled(type)).body());
    }

    @ParameterizedTest
    @EnumSource(names = {"BYTES", "STREAM"})
    void aSequentialBodyIsWrittenAndThenRead(BodyType type) throws Throwable {
        Message message = filled(type);
        ThrowingCallable read =
                message instanceof BytesMessage bytes ? bytes::readByte : ((StreamMessage) message)::readByte;
        ThrowingCallable reset =
                message instanceof BytesMessage bytes ? bytes::reset : ((StreamMessage) message)::reset;
        send(message);
        assertThatThrownBy(read).isInstanceOf(MessageNotReadableException.class);

        reset.call();
        read.call();
        assertThatThrownBy(read).isInstanceOf(MessageEOFException.class);
        assertThatThrownBy(() -> fill(message)).isInstanceOf(MessageNotWriteableException.class);
        assertThat(send(message).body()).isEqualTo(send(filled(type)).body());

        message.clearBody();
        assertThatThrownBy(read).isInstanceOf(MessageNotReadableException.class);
    }

    @ParameterizedTest
    @EnumSource(names = "STREAM", mode = EnumSource.Mode.EXCLUDE)
    void noBodyIsNullOfAnyType(BodyType type) throws JMSException {
        for (Message message : List.of(roundTrip(empty(type)), empty(type))) {
            assertThat(message.isBodyAssignableTo(Boolean.class)).isTrue();
            assertThat(message.getBody(Boolean.class)).isNull();
        }
    }

    static Stream<Arguments> bodies() {
        return Stream.of(
                Arguments.of(BodyType.TEXT, CharSequence.class, "secret"),
                Arguments.of(BodyType.BYTES, byte[].class, new byte[] {1}),
                Arguments.of(BodyType.MAP, Map.class, Map.of("key", "secret")),
                Arguments.of(BodyType.OBJECT, String.class, "secret"));
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void aBodyIsGivenOnlyAsATypeThatFits(BodyType type, Class<?> fitting, Object body) throws JMSException {
        for (Message message : List.of(roundTrip(filled(type)), filled(type))) {
            assertThat(message.isBodyAssignableTo(fitting)).isTrue();
            assertThat(message.getBody(fitting)).isEqualTo(body);
            assertThat(message.getBody(Object.class)).isEqualTo(body);
            assertThat(message.isBodyAssignableTo(Boolean.class)).isFalse();
            assertThatThrownBy(() -> message.getBody(Boolean.class)).isInstanceOf(MessageFormatException.class);
            assertThat(message.toString()).doesNotContain("secret");
        }
    }

    @Test
    void aLargeBodyStaysAsItWasSentWhateverTheSenderDoesNext() throws JMSException {
        byte[] body = new byte[100_000];
        BytesMessage message = Messages.bytes();
        message.writeBytes(body);
        EncodedMessage sent = send(message);

        Arrays.fill(body, (byte) 1);
        message.writeLong(-1);
        message.clearBody();
        message.writeBytes(body);
        send(message);

        assertThat(receive(sent).getBody(byte[].class)).isEqualTo(new byte[100_000]);
    }

    @Test
    void aStreamHasNoSingleBody() throws JMSException {
        assertThat(Messages.stream().isBodyAssignableTo(Object.class)).isFalse();
        assertThatThrownBy(() -> Messages.stream().getBody(Object.class)).isInstanceOf(MessageFormatException.class);
    }

    @Test
    void anEmptyTextIsNotNull() throws JMSException {
        TextMessage message = Messages.text();
        message.setText("");

        assertThat(roundTrip(message).getText()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"MAP", "STREAM", "OBJECT"})
    void forwardingDecodesNoBody(BodyType type) throws JMSException {
        Message message = receive(type, MALFORMED);

        assertThat(send(message).body()).isEqualTo(ByteBuffer.wrap(MALFORMED));
        assertThat(message.toString()).contains(message.getJMSMessageID());
        assertThatThrownBy(
                        message instanceof StreamMessage stream
                                ? stream::readObject
                                : () -> message.getBody(Object.class))
                .isInstanceOf(MessageFormatException.class);
    }

    @Test
    void aMapCopiesByteArraysInAndOut() throws JMSException {
        byte[] bytes = {1, 2, 3};
        MapMessage message = Messages.map();
        message.setBytes("all", bytes);
        message.setBytes("part", bytes, 1, 2);
        bytes[1] = 9;
        message.getBytes("all")[0] = 9;
        ((byte[]) message.getBody(Map.class).get("all"))[2] = 9;

        assertThat(message.getBytes("all")).containsExactly(1, 2, 3);
        assertThat(message.getBytes("part")).containsExactly(2, 3);
    }

    @Test
    void refusesWhatABodyCannotHold() {
        assertThatThrownBy(() -> Messages.map().setInt("", 1)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Messages.map().setObject("n", BigDecimal.ONE))
                .isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> Messages.stream().writeObject(List.of())).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> Messages.stream().writeBytes(new byte[1], 0, 2))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> Messages.bytes().writeObject(List.of())).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> Messages.bytes().writeObject(null)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> Messages.bytes().writeUTF("x".repeat(65_536)))
                .isInstanceOf(MessageFormatException.class);
    }

    @ParameterizedTest
    @EnumSource
    void anotherProvidersMessageEncodesLikeOurOwn(BodyType type) throws JMSException {
        Message own = filled(type);
        own.setJMSType("order");
        own.setJMSCorrelationID("c");
        own.setJMSReplyTo(new FerryTopic("replies"));
        own.setShortProperty("n", (short) 1);
        @SuppressWarnings("unchecked") // Each message class declares the one interface of its type.
        Class<Message> standard = (Class<Message>) own.getClass().getInterfaces()[0];
        byte[] expected = send(own).bytes();

        assertThat(send(foreign(standard, own)).bytes()).isEqualTo(expected);
    }

    @Test
    void anotherProvidersPropertyNamesAreCarriedAsTheyAre() throws JMSException {
        Message received = receive(EncodedMessage.encode(
                envelope(1), Labels.NONE, Map.of("content-type", "text/xml"), BodyType.NONE, ByteBuffer.allocate(0)));

        assertThat(send(foreign(Message.class, received)).properties()).containsOnlyKeys("content-type");
    }

    private static Message empty(BodyType type) {
        return switch (type) {
            case NONE -> Messages.plain();
            case TEXT -> Messages.text();
            case BYTES -> Messages.bytes();
            case MAP -> Messages.map();
            case STREAM -> Messages.stream();
            case OBJECT -> Messages.object(Trips.NO_TRUST);
        };
    }

    private static Message filled(BodyType type) throws JMSException {
        Message message = empty(type);
        fill(message);
        return message;
    }

    private static void fill(Message message) throws JMSException {
        if (message instanceof TextMessage text) {
            text.setText("secret");
        } else if (message instanceof BytesMessage bytes) {
            bytes.writeByte((byte) 1);
        } else if (message instanceof MapMessage map) {
            map.setString("key", "secret");
        } else if (message instanceof StreamMessage stream) {
            stream.writeByte((byte) 1);
        } else if (message instanceof ObjectMessage object) {
            object.setObject("secret");
        }
    }
}
