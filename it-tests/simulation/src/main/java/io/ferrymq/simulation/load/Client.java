package io.ferrymq.simulation.load;

import io.ferrymq.broker.transaction.BrokerReceipt.Whereabouts;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.simulation.model.Backlog;
import io.ferrymq.simulation.model.Loan;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.model.Subscription;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import java.util.ArrayList;
import java.util.List;

/** One application: a connection with one session, and a few consumers. */
final class Client {
    private static final int MOST_SUBSCRIBERS = 3;

    final Connection connection;
    final Session session;

    private final World world;
    private final List<Subscriber> subscribers = new ArrayList<>();

    /** On their way to a remote client, whose application has not seen them. */
    private final List<Loan> prefetched = new ArrayList<>();

    Client(World world, Manager manager, long number, boolean remote, Session.Mode mode) {
        this.world = world;
        connection = new Connection(world, number, remote);
        session = new Session(world, connection, manager, mode);
    }

    /** Connects to a broker that has just started. */
    void connect() throws BrokerException {
        subscribers.clear();
        prefetched.clear();
        session.takeUnit();
        connection.connect(operation -> {});
        openConsumer();
    }

    void send() throws BrokerException {
        session.send(world.letters().next(connection.number));
    }

    void receive() throws BrokerException {
        if (subscribers.isEmpty() || !session.mayReceive()) {
            return;
        }
        Subscriber subscriber = world.dice().pick(subscribers);
        Loan loan = subscriber.fetch();
        if (loan == null) {
            if (world.dice().oneIn(2)) {
                subscriber.watch();
            }
        } else if (connection.remote && world.dice().oneIn(6)) {
            loan.note(Whereabouts.PREFETCHED);
            prefetched.add(loan);
        } else {
            loan.note(connection.remote ? Whereabouts.TAKEN : Whereabouts.HERE);
            session.received(loan);
        }
    }

    void giveUpWaiting() throws BrokerException {
        if (!subscribers.isEmpty()) {
            world.dice().pick(subscribers).stopWatching();
        }
        while (!prefetched.isEmpty()) {
            Loan loan = prefetched.remove(0);
            connection.link().putBack(loan.receipt);
            world.model().putBack(loan);
        }
    }

    void openConsumer() throws BrokerException {
        Dice dice = world.dice();
        if (subscribers.size() == MOST_SUBSCRIBERS) {
            closeConsumer();
        }
        RetryPolicy retries =
                dice.oneIn(3) ? RetryPolicy.AT_ONCE : new RetryPolicy(dice.between(1, 3), dice.among(0, 20, 300), 1000);
        Source source = Source.pick(world, connection.number, unusedPrivateName());
        FeedRequest request = source.request(retries, dice.pick(Ordering.values()), session.isAutomatic());
        subscribers.add(Subscriber.open(world, connection, source, request));
    }

    void closeConsumer() {
        if (!subscribers.isEmpty()) {
            subscribers.remove(world.dice().below(subscribers.size())).close();
        }
    }

    void unsubscribe() throws BrokerException {
        for (Backlog backlog : world.model().backlogs()) {
            Subscription subscription = backlog.subscription;
            if (subscription != null && backlog.isDurable() && !backlog.hasReaders()) {
                world.trace().note(Event.UNSUBSCRIBED, backlog);
                world.model()
                        .confirm(connection.call(
                                () -> connection
                                        .link()
                                        .unsubscribe(subscription.terms().name()),
                                operation -> world.model().delete(backlog, operation)));
                return;
            }
        }
    }

    /** An embedded client closes its connection. A remote one loses it, and the broker may not notice. */
    void reconnect() throws BrokerException {
        Dice dice = world.dice();
        world.trace().note(connection.remote ? Event.CONNECTION_LOST : Event.CONNECTION_CLOSED, connection.number);
        if (!connection.remote) {
            connection.awaitAll();
        }
        Runnable lateArrival = connection.remote && dice.oneIn(2)
                ? connection.sendLate(world.letters().next(connection.number))
                : () -> {};
        if (!connection.remote || dice.oneIn(2)) {
            connection.close(this::leave);
        }
        connection.connect(this::leave);
        lateArrival.run();
        openConsumer();
    }

    /** Tells the model that the broker has ended this client's connection. */
    void leave(Operation operation) {
        subscribers.forEach(subscriber -> world.model().detach(subscriber.reader()));
        subscribers.clear();
        prefetched.addAll(session.takeUnit().loans);
        prefetched.forEach(loan -> world.model().abandon(loan, operation));
        prefetched.clear();
    }

    /** Two subscriptions of one name would put the same message in one dead-letter queue twice. */
    private String unusedPrivateName() {
        for (int slot = 0; ; slot++) {
            String name = "private-" + connection.number + "-" + slot;
            if (world.model().findSubscription(new SubscriptionName("", name)) == null) {
                return name;
            }
        }
    }
}
