package io.ferrymq.samples.quotes;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.StreamMessage;

/** What a quote is asked for. It travels as a {@code StreamMessage}, whose values are read in the order written. */
public record Trip(String port, int passengers, boolean car) {
    static Trip from(Message message) throws JMSException {
        var body = (StreamMessage) message;
        return new Trip(body.readString(), body.readInt(), body.readBoolean());
    }

    Message toMessage(JMSContext jms) throws JMSException {
        StreamMessage body = jms.createStreamMessage();
        body.writeString(port);
        body.writeInt(passengers);
        body.writeBoolean(car);
        return body;
    }
}
