package io.ferrymq.jms.message;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** Copies another provider's message into one of Ferry's, through the standard interfaces alone. */
final class ForeignMessages {
    private static final int CHUNK_BYTES = 8192;

    private ForeignMessages() {}

    static FerryMessage copy(Message foreign) throws JMSException {
        FerryMessage copy = copyBody(foreign);
        copy.setJMSReplyTo(foreign.getJMSReplyTo());
        copy.setJMSType(foreign.getJMSType());
        copyCorrelationId(foreign, copy);
        for (String name : names(foreign.getPropertyNames())) {
            copy.properties().carry(name, foreign.getObjectProperty(name));
        }
        return copy;
    }

    private static FerryMessage copyBody(Message foreign) throws JMSException {
        if (foreign instanceof TextMessage text) {
            FerryTextMessage copy = new FerryTextMessage();
            copy.setText(text.getText());
            return copy;
        } else if (foreign instanceof ObjectMessage object) {
            FerryObjectMessage copy = new FerryObjectMessage(new ObjectPolicy(TrustedPackages.NONE));
            copy.setObject(object.getObject());
            return copy;
        } else if (foreign instanceof BytesMessage bytes) {
            return copyBytes(bytes);
        } else if (foreign instanceof MapMessage map) {
            return copyMap(map);
        } else if (foreign instanceof StreamMessage stream) {
            return copyStream(stream);
        }
        return new FerryMessage();
    }

    private static FerryMessage copyBytes(BytesMessage foreign) throws JMSException {
        FerryBytesMessage copy = new FerryBytesMessage();
        byte[] chunk = new byte[CHUNK_BYTES];
        foreign.reset();
        for (int count = foreign.readBytes(chunk); count > 0; count = foreign.readBytes(chunk)) {
            copy.writeBytes(chunk, 0, count);
        }
        foreign.reset();
        return copy;
    }

    private static FerryMessage copyMap(MapMessage foreign) throws JMSException {
        FerryMapMessage copy = new FerryMapMessage();
        for (String name : names(foreign.getMapNames())) {
            copy.setObject(name, foreign.getObject(name));
        }
        return copy;
    }

    private static FerryMessage copyStream(StreamMessage foreign) throws JMSException {
        FerryStreamMessage copy = new FerryStreamMessage();
        foreign.reset();
        try {
            while (true) {
                copy.writeObject(foreign.readObject());
            }
        } catch (MessageEOFException end) {
            foreign.reset();
            return copy;
        }
    }

    private static void copyCorrelationId(Message foreign, Message copy) throws JMSException {
        String text = foreign.getJMSCorrelationID();
        if (text != null) {
            copy.setJMSCorrelationID(text);
            return;
        }
        try {
            copy.setJMSCorrelationIDAsBytes(foreign.getJMSCorrelationIDAsBytes());
        } catch (UnsupportedOperationException optional) {
            // The specification lets a provider do without ids in bytes, so this message has none.
        }
    }

    private static List<String> names(Enumeration<?> names) {
        return Collections.list(names).stream().map(String.class::cast).toList();
    }
}
