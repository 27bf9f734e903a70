package io.ferrymq.simulation.load;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.simulation.model.Loan;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.model.Reader;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import org.jspecify.annotations.Nullable;

/** One open feed, and its reader in the model. */
final class Subscriber {
    private final World world;
    private @Nullable Feed feed;
    private @Nullable Reader reader;
    private boolean watching;

    private Subscriber(World world) {
        this.world = world;
    }

    static Subscriber open(World world, Connection connection, Source source, FeedRequest request)
            throws BrokerException {
        Subscriber subscriber = new Subscriber(world);
        Operation opening = connection.call(
                () -> subscriber.feed = connection.link().openFeed(request, subscriber::wake),
                operation -> subscriber.reader = source.attach(world.model(), request, connection.number, operation));
        world.model().confirm(opening);
        return subscriber;
    }

    Reader reader() {
        return requireNonNull(reader);
    }

    @Nullable
    Loan fetch() throws BrokerException {
        boolean asleep = watching;
        Delivery delivery = feed().fetch();
        Invariant.CONSUMERS_ARE_WOKEN.check(!asleep || delivery == null, () -> reader + " was left waiting");
        Loan loan = world.deliveries().judge(reader(), delivery);
        endWatch();
        return loan;
    }

    void watch() throws BrokerException {
        if (!reader().woken) {
            watching = true;
            feed().watch();
        }
    }

    void stopWatching() {
        feed().stopWatching();
        endWatch();
    }

    void close() {
        feed().close();
        world.model().detach(reader());
    }

    private void wake() {
        world.trace().note(Event.WOKEN, reader());
        watching = false;
        reader().woken = true;
    }

    private void endWatch() {
        watching = false;
        reader().woken = false;
    }

    private Feed feed() {
        return requireNonNull(feed);
    }
}
