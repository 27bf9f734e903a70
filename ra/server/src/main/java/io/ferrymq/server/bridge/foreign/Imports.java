package io.ferrymq.server.bridge.foreign;

import io.ferrymq.broker.names.Names;
import io.ferrymq.jms.destination.Destinations;
import io.ferrymq.jms.message.ForeignMessages;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.IdempotencyKey;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.server.bridge.Route;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the other provider's messages into this broker's, for one run. Owned by the route's thread. */
final class Imports {
    private final ForeignRun run;
    private final Route route;
    private final boolean deserializes;
    private final Trails trails;
    private final UUID firstId = UUID.randomUUID();
    private long made;

    Imports(ForeignRun run, Trails trails) {
        this.run = run;
        route = run.route;
        deserializes = run.provider.setting(ForeignBridgeKind.DESERIALIZES);
        this.trails = trails;
    }

    /**
     * Returns null for a topic's message that has been here before.
     *
     * @throws JMSException for a failure that may pass, such as a lost connection
     */
    @Nullable
    EncodedMessage convert(Message message) throws JMSException, Unfit {
        try {
            Map<String, @Nullable Object> properties = propertiesOf(message);
            Envelope envelope = envelopeOf(message, Trails.read(properties.remove(Trails.PROPERTY)));
            if (trails.hasBeenAtTarget(envelope)) {
                return null;
            }
            Originals.keep(properties, message.getJMSMessageID(), message.getJMSTimestamp());
            IdempotencyKey.markUsed(properties);
            EncodedMessage encoded = EncodedMessage.encode(
                    trails.forwarded(envelope),
                    labelsOf(message),
                    properties,
                    ForeignMessages.bodyTypeOf(message),
                    bodyOf(message));
            run.local.sizeLimit().check(encoded);
            return encoded;
        } catch (MessageFormatException | InvalidDestinationException | BrokerException e) {
            throw new Unfit("Ferry cannot take it", e);
        }
    }

    private Envelope envelopeOf(Message message, List<Long> trail) throws JMSException, BrokerException {
        Address target = route.hasPattern()
                ? Address.topic(
                        Destinations.addressOf(message.getJMSDestination()).name())
                : route.target();
        Names.checkForSending(target);
        long timestamp = message.getJMSTimestamp() > 0 ? message.getJMSTimestamp() : System.currentTimeMillis();
        return new Envelope(
                new UUID(firstId.getMostSignificantBits(), firstId.getLeastSignificantBits() + made++),
                SubscriptionTerms.NO_ORIGIN,
                target,
                message.getJMSDeliveryMode() == DeliveryMode.PERSISTENT,
                Math.max(0, Math.min(message.getJMSPriority(), Envelope.HIGHEST_PRIORITY)),
                timestamp,
                Math.max(0, message.getJMSExpiration()),
                timestamp,
                trail);
    }

    private static Labels labelsOf(Message message) throws JMSException {
        Destination replyTo = message.getJMSReplyTo();
        return new Labels(
                replyTo == null ? null : Destinations.replyAddressOf(replyTo),
                ForeignMessages.correlationIdOf(message),
                message.getJMSType());
    }

    private static Map<String, @Nullable Object> propertiesOf(Message message) throws JMSException {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        for (String name : ForeignMessages.names(message.getPropertyNames())) {
            if (!name.equals("JMSXDeliveryCount")) {
                properties.put(name, standard(message.getObjectProperty(name)));
            }
        }
        return properties;
    }

    /** Some providers let a property hold more than the standard does. That becomes text. */
    private static @Nullable Object standard(@Nullable Object value) {
        if (value == null || ForeignMessages.isPropertyValue(value)) {
            return value;
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
    }

    private ByteBuffer bodyOf(Message message) throws JMSException, Unfit {
        int most = run.local.sizeLimit().maxMessageBytes();
        if (message instanceof BytesMessage bytes && bytes.getBodyLength() > most) {
            throw new Unfit("It has " + bytes.getBodyLength() + " bytes, and the broker's maxMessageSize is " + most);
        }
        if (!(message instanceof ObjectMessage)) {
            return ForeignMessages.encodeBody(message);
        }
        if (!deserializes) {
            throw Unfit.object(run.provider);
        }
        try {
            return ForeignMessages.encodeBody(message);
        } catch (JMSException | RuntimeException e) {
            throw new Unfit("The other provider's client did not deserialize it", e);
        }
    }
}
