package io.ferrymq.server.bridge.foreign;

import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.bridge.Route;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** Forwards from the other provider to this broker, for one run. Owned by the route's thread. */
final class Pull {
    /** A transaction is open while it waits, and must end well before a provider would time it out. */
    private static final long WAIT_MILLIS = 20_000;

    private static final RationedLog LOG = new RationedLog(Pull.class);

    private final ForeignRun run;
    private final Route route;
    private final Session session;
    private final FarDestinations destinations;
    private final Handover handover;
    private final Imports imports;
    private final Caution caution;
    private final BatchSize size = new BatchSize();
    private @Nullable MessageProducer deadLetters;

    Pull(ForeignRun run, Session session, FarDestinations destinations, Handover handover, Trails trails) {
        this.run = run;
        this.session = session;
        this.destinations = destinations;
        this.handover = handover;
        route = run.route;
        imports = new Imports(run, trails);
        caution = run.provider.cautionOf(route);
    }

    void forward(Connection connection) throws Exception {
        if (caution.refused != null) {
            run.provider.broker().checkRoomFor(caution.refused);
            caution.refused = null;
        }
        if (caution.lacksDeadLetterQueue) {
            deadLetters();
        }
        MessageConsumer consumer = subscribe(destinations.configured(route.source()));
        run.lifeline.hold(consumer);
        connection.start();
        run.report.connected();
        long recoveredAt = System.nanoTime();
        while (!run.lifeline.hasEnded()) {
            forwardBatch(consumer);
            // A provider that does not keep client IDs apart may have prepared an earlier run's batch late.
            if (millisSince(recoveredAt) >= WAIT_MILLIS) {
                handover.recover();
                recoveredAt = System.nanoTime();
            }
        }
    }

    private MessageConsumer subscribe(Destination source) throws JMSException, BrokerException {
        String selector = route.selector().isEmpty() ? null : route.selector();
        if (!route.source().isTopic()) {
            return session.createConsumer(source, selector);
        }
        // The provider would discard what it holds if another topic or selector got the name, and a factory may give
        // all routes one client ID.
        String name = "ferry-" + run.digest(" " + route.selector());
        return session.createDurableSubscriber((Topic) source, name, selector, false);
    }

    private void forwardBatch(MessageConsumer consumer) throws Exception {
        handover.begin();
        long began = System.nanoTime();
        Message next = consumer.receive(WAIT_MILLIS);
        if (next == null) {
            handover.rollback();
            if (millisSince(began) < WAIT_MILLIS / 2) {
                throw new IOException("The other provider has closed the consumer.");
            }
            return;
        }
        if (caution.singles > 0) {
            size.beginAgain();
        } else {
            size.beginNext();
        }
        List<EncodedMessage> sends = new ArrayList<>();
        List<String> moves = new ArrayList<>();
        while (next != null) {
            next = size.add(take(next, sends, moves)) ? consumer.receiveNoWait() : null;
        }
        commit(sends);
        moves.forEach(line -> LOG.log(Level.WARNING, () -> line));
    }

    /** Returns how many bytes the batch has grown by. */
    private int take(Message message, List<EncodedMessage> sends, List<String> moves) throws Exception {
        String id = Text.quote(String.valueOf(message.getJMSMessageID()));
        try {
            EncodedMessage converted = imports.convert(message);
            if (converted == null) {
                return 0;
            }
            sends.add(converted);
            return converted.size();
        } catch (Unfit e) {
            // The provider's own message, whose body it sends on unread.
            deadLetters().send(message, DeliveryMode.PERSISTENT, message.getJMSPriority(), 0);
            moves.add("The bridge " + route.bridge() + " could not pull the message " + id + ", and has moved it to the"
                    + " other provider's " + deadLetterQueue() + ". "
                    + Text.oneLine(String.valueOf(e.getMessage()), 1000)
                    + ".");
            return 0;
        } catch (JMSException | RuntimeException e) {
            throw new IOException("The other provider's message " + id + " could not be read.", e);
        }
    }

    private void commit(List<EncodedMessage> sends) throws Exception {
        try {
            handover.commit(new UnitOfWork(List.of(), sends, List.of()));
        } catch (BrokerException refusal) {
            caution.refused = sends.isEmpty() ? null : sends.get(0);
            caution.singles = Math.max(caution.singles, sends.size());
            throw refusal;
        }
        caution.singles = Math.max(0, caution.singles - 1);
        run.report.forwarded(sends.size());
    }

    private MessageProducer deadLetters() throws IOException {
        if (deadLetters == null) {
            caution.lacksDeadLetterQueue = true;
            try {
                deadLetters = session.createProducer(destinations.configured(deadLetterQueue()));
            } catch (JMSException | NamingException e) {
                throw new IOException(
                        "A message cannot be pulled, and the other provider's " + deadLetterQueue()
                                + " cannot take it. Make that queue, or name another in "
                                + run.provider.lineOf(ForeignBridgeKind.DEAD_LETTER_QUEUE) + ".",
                        e);
            }
            caution.lacksDeadLetterQueue = false;
        }
        return deadLetters;
    }

    /** A name from JNDI or a pattern has characters that a queue's cannot. */
    private Address deadLetterQueue() {
        String named = run.provider.setting(ForeignBridgeKind.DEAD_LETTER_QUEUE);
        return named.isEmpty()
                ? Names.deadLetterQueueOf(route.source().name().replaceAll("[*#/:]", "_"))
                : Address.queue(named);
    }

    private static long millisSince(long nanoTime) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanoTime);
    }
}
