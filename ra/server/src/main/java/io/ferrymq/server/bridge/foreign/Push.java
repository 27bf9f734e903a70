package io.ferrymq.server.bridge.foreign;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.server.bridge.Route;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Forwards from this broker to the other provider, for one run. Owned by the route's thread. */
final class Push {
    /** Only a message that can never cross fails an attempt. Every other return is excused. */
    private static final RetryPolicy ONE_ATTEMPT = new RetryPolicy(1, 0, 0);

    private final ForeignRun run;
    private final Route route;
    private final Session session;
    private final FarDestinations destinations;
    private final Handover handover;
    private final Trails trails;
    private final Exports exports;
    private final BatchSize size = new BatchSize();
    private @Nullable Delivery lastUnfit;

    Push(ForeignRun run, Session session, FarDestinations destinations, Handover handover, Trails trails) {
        this.trails = trails;
        this.run = run;
        this.session = session;
        this.destinations = destinations;
        this.handover = handover;
        route = run.route;
        exports = new Exports(run, session, destinations, trails);
    }

    void forward() throws Exception {
        Destination target = route.hasPattern() ? null : destinations.configured(route.target());
        MessageProducer producer = session.createProducer(target);
        SubscriptionTerms terms =
                new SubscriptionTerms(route.localSubscription(), true, false, SubscriptionTerms.NO_ORIGIN);
        Feed feed = run.local.openFeed(
                new FeedRequest(route.source(), route.selector(), terms, ONE_ATTEMPT, Ordering.STRICT, false),
                run.lifeline::wake);
        run.report.connected();
        while (!run.lifeline.hasEnded()) {
            Delivery first = feed.fetch();
            if (first == null) {
                feed.watch();
                run.lifeline.doze();
            } else {
                forwardBatch(first, feed, producer);
            }
        }
    }

    private void forwardBatch(Delivery first, Feed feed, MessageProducer producer) throws Exception {
        first.receipt().excuse(0);
        size.beginNext();
        handover.begin();
        List<Receipt> sent = new ArrayList<>();
        for (Delivery next = first; next != null; next = size.add(next.message().size()) ? feed.poll() : null) {
            next.receipt().excuse(0);
            if (trails.hasBeenAtTarget(next.message().envelope())) {
                run.local.acknowledge(next.receipt(), true);
                continue;
            }
            try {
                send(next.message(), producer);
                sent.add(next.receipt());
            } catch (Unfit e) {
                deadLetter(next, e);
            } catch (JMSException | JMSRuntimeException e) {
                throw new IOException("The other provider did not take the message " + idOf(next) + ".", e);
            }
        }
        if (sent.isEmpty()) {
            handover.rollback();
        } else {
            handover.commit(UnitOfWork.receiving(sent));
            run.report.forwarded(sent.size());
        }
    }

    private void send(EncodedMessage encoded, MessageProducer producer) throws JMSException, Unfit {
        Envelope envelope = encoded.envelope();
        Message message = exports.convert(encoded);
        int mode = envelope.persistent() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
        // Zero would mean for ever.
        long life = envelope.expiration() == 0 ? 0 : Math.max(1, envelope.expiration() - System.currentTimeMillis());
        try {
            if (route.hasPattern()) {
                producer.send(topicOf(envelope), message, mode, envelope.priority(), life);
            } else {
                producer.send(message, mode, envelope.priority(), life);
            }
        } catch (MessageFormatException e) {
            throw new Unfit("The other provider refused its form", e);
        }
    }

    private Destination topicOf(Envelope envelope) throws JMSException, Unfit {
        Destination topic = destinations.named(envelope.destination());
        if (topic == null) {
            throw new Unfit("Its topic's name has one of , : ? and >, which the other provider might act on");
        }
        return topic;
    }

    private void deadLetter(Delivery delivery, Unfit reason) throws BrokerException, IOException {
        if (lastUnfit != null && idOf(lastUnfit).equals(idOf(delivery)) && delivery.count() > lastUnfit.count()) {
            throw new IOException(
                    "The message " + idOf(delivery)
                            + " cannot be forwarded, and is a dead letter already or has no room"
                            + " to become one. Move or purge it.",
                    reason);
        }
        lastUnfit = delivery;
        Receipt receipt = delivery.receipt();
        receipt.excuse(Receipt.NOT_EXCUSED);
        receipt.noteFailure("Not bridged by " + route.bridge() + ": " + reason.getMessage() + ".");
        run.local.rollback(UnitOfWork.receiving(List.of(receipt))).await();
    }

    private static String idOf(Delivery delivery) {
        return delivery.message().envelope().messageId();
    }
}
