package io.ferrymq.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.ferrymq.jms.message.Messages;
import io.ferrymq.jms.message.ObjectPolicy;
import io.ferrymq.jms.message.TrustedPackages;
import io.ferrymq.protocol.message.EncodedMessage;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.util.Enumeration;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever message a broker takes in, a consumer can read all of its headers and properties, and forward it. Only its body
 * may be refused, in the standard's way.
 */
class MessageFuzzTest {
    static final ObjectPolicy NO_TRUST = new ObjectPolicy(TrustedPackages.NONE);

    static Stream<byte[]> seeds() {
        return Seeds.messagesOfEveryType().stream().map(EncodedMessage::bytes);
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) throws JMSException {
        EncodedMessage encoded;
        try {
            encoded = EncodedMessage.wrap(input).checkForm();
        } catch (IllegalArgumentException refused) {
            return;
        }
        Message message = Messages.received(encoded, 1, NO_TRUST, null);
        readHeaders(message);
        try {
            readBody(message);
        } catch (MessageFormatException | MessageEOFException expected) {
            // A broker does not look into bodies.
        }
        EncodedMessage forwarded = Messages.encodeForSend(message, encoded.envelope(), message.getJMSDestination());
        assertEquals(encoded.body(), forwarded.checkForm().body());
    }

    private static void readHeaders(Message message) throws JMSException {
        Message copy = Messages.plain();
        copy.setJMSMessageID(message.getJMSMessageID());
        copy.setJMSReplyTo(message.getJMSReplyTo());
        copy.setJMSType(message.getJMSType());
        copy.setJMSCorrelationID(message.getJMSCorrelationID());
        copy.setJMSCorrelationIDAsBytes(message.getJMSCorrelationIDAsBytes());
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            copy.setObjectProperty("any", message.getObjectProperty(name));
            copy.setStringProperty("text", message.getStringProperty(name));
        }
    }

    private static void readBody(Message message) throws JMSException {
        if (message instanceof StreamMessage stream) {
            while (true) {
                stream.readObject();
            }
        }
        message.getBody(Object.class);
        while (message instanceof BytesMessage bytes) {
            bytes.readUTF();
        }
    }
}
