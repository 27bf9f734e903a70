package io.ferrymq.server.bridge.foreign;

import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.jms.message.ForeignMessages;
import io.ferrymq.jms.message.Messages;
import io.ferrymq.jms.message.ObjectPolicy;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.IdempotencyKey;
import io.ferrymq.protocol.message.Labels;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns this broker's messages into the other provider's, for one session. Owned by the route's thread. */
final class Exports {
    /**
     * Those that a provider sets for itself, and orders that Artemis gave itself on an earlier trip. With the last, it
     * would refuse the message as a duplicate.
     */
    private static final Pattern LEFT_BEHIND = Pattern.compile("JMSX(DeliveryCount|RcvTimestamp|State|.*TXID)"
            + "|__AMQ_CID|_AMQ_(LARGE|ROUT).*|" + IdempotencyKey.ARTEMIS_PROPERTY);

    private final ForeignRun run;
    private final Session session;
    private final FarDestinations destinations;
    private final Trails trails;
    private final ObjectPolicy objects;
    private final boolean deserializes;

    Exports(ForeignRun run, Session session, FarDestinations destinations, Trails trails) {
        this.trails = trails;
        this.run = run;
        this.session = session;
        this.destinations = destinations;
        objects = new ObjectPolicy(run.provider.setting(ClientSettings.TRUSTED_PACKAGES));
        deserializes = run.provider.setting(ForeignBridgeKind.DESERIALIZES);
    }

    /** Throws a {@link JMSException} only for what is no fault of the message's. */
    Message convert(EncodedMessage encoded) throws JMSException, Unfit {
        if (encoded.bodyType() == BodyType.OBJECT && encoded.body().hasRemaining() && !deserializes) {
            throw Unfit.object(run.provider);
        }
        Message message = blank(encoded.bodyType());
        Labels labels = encoded.labels();
        Map<String, @Nullable Object> properties = encoded.properties();
        Envelope envelope = encoded.envelope();
        Originals.keep(properties, envelope.messageId(), envelope.timestamp());
        if (labels.replyTo() != null && !setReplyTo(message, labels.replyTo())) {
            properties.put(Originals.REPLY_TO, labels.replyTo().toString());
        }
        properties.remove(Trails.PROPERTY);
        if (run.route.source().isTopic()) {
            message.setStringProperty(
                    Trails.PROPERTY, Trails.write(trails.forwarded(envelope).trail()));
        }
        try {
            ForeignMessages.copyBody(Messages.received(encoded, 1, objects, null), message);
            setLabels(message, labels);
            for (Map.Entry<String, @Nullable Object> property : properties.entrySet()) {
                if (!LEFT_BEHIND.matcher(property.getKey()).matches()) {
                    setProperty(message, property.getKey(), property.getValue(), properties.keySet());
                }
            }
            return message;
        } catch (JMSException | RuntimeException e) {
            throw new Unfit("It cannot be converted", e);
        }
    }

    private Message blank(BodyType type) throws JMSException {
        return switch (type) {
            case NONE -> session.createMessage();
            case TEXT -> session.createTextMessage();
            case BYTES -> session.createBytesMessage();
            case MAP -> session.createMapMessage();
            case STREAM -> session.createStreamMessage();
            case OBJECT -> session.createObjectMessage();
        };
    }

    private boolean setReplyTo(Message message, Address replyTo) {
        try {
            Destination destination = destinations.named(replyTo);
            message.setJMSReplyTo(destination);
            return destination != null;
        } catch (JMSException | RuntimeException noSuchDestination) {
            return false;
        }
    }

    private static void setLabels(Message message, Labels labels) throws JMSException {
        ForeignMessages.setCorrelationId(message, labels.correlationId());
        if (labels.type() != null) {
            message.setJMSType(labels.type());
        }
    }

    /** A name that the provider refuses, such as a STOMP client's {@code order-id}, becomes one that any must take. */
    private static void setProperty(Message message, String name, @Nullable Object value, Set<String> taken)
            throws JMSException {
        try {
            message.setObjectProperty(name, value);
        } catch (JMSException | RuntimeException refused) {
            String plain = name.replaceAll("\\W", "_");
            while (taken.contains(plain) || message.propertyExists(plain) || plain.matches("(\\d|JMS).*")) {
                plain = "_" + plain;
            }
            message.setObjectProperty(plain, value);
        }
    }
}
