package io.ferrymq.simulation.load;

import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.simulation.model.Backlog;
import io.ferrymq.simulation.model.Filter;
import io.ferrymq.simulation.model.Model;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.model.Reader;
import io.ferrymq.simulation.model.Subscription;
import io.ferrymq.simulation.model.Topics;
import io.ferrymq.simulation.support.Dice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a consumer reads: a queue through a filter, or a subscription. */
record Source(String queue, Filter filter, @Nullable Subscription subscription) {
    private static final List<SubscriptionTerms> NAMED =
            List.of(named("audit", true, false), named("billing", true, true), named("ticker", false, true));

    static Source of(Backlog backlog) {
        Subscription subscription = backlog.subscription;
        return subscription == null ? new Source(backlog.name, Filter.ALL, null) : of(subscription);
    }

    /** Picks something that the connection may read now. */
    static Source pick(World world, long connection, String privateName) {
        Dice dice = world.dice();
        Filter filter = dice.oneIn(3) ? dice.pick(Filter.values()) : Filter.ALL;
        if (dice.oneIn(2)) {
            return new Source(dice.pick(Letters.QUEUES), filter, null);
        }
        List<Backlog> backlogs = world.model().backlogs();
        backlogs.removeIf(backlog -> !backlog.isOfDeadLetters());
        if (dice.oneIn(4) && !backlogs.isEmpty()) {
            return new Source(dice.pick(backlogs).name, filter, null);
        }
        SubscriptionTerms terms = dice.pick(NAMED);
        Backlog existing = world.model().findSubscription(terms.name());
        if (dice.oneIn(5) || (existing != null && existing.hasReaders() && !terms.shared())) {
            long excluded = dice.oneIn(2) ? connection : SubscriptionTerms.NO_ORIGIN;
            terms = new SubscriptionTerms(new SubscriptionName("", privateName), false, false, excluded);
        } else if (existing != null && (existing.hasReaders() || !dice.oneIn(6))) {
            return of(existing);
        }
        return of(new Subscription(dice.pick(Topics.values()), filter, terms));
    }

    FeedRequest request(RetryPolicy retries, Ordering ordering, boolean automatic) {
        return subscription == null
                ? new FeedRequest(
                        Address.queue(queue), filter.selector, SubscriptionTerms.PLAIN, retries, ordering, automatic)
                : new FeedRequest(
                        Address.topic(subscription.topics().pattern),
                        filter.selector,
                        subscription.terms(),
                        retries,
                        ordering,
                        automatic);
    }

    Reader attach(Model model, FeedRequest request, long connection, Operation operation) {
        Backlog backlog = subscription == null ? model.queue(queue) : model.subscribe(subscription, operation);
        return model.attach(backlog, request, filter, connection);
    }

    private static Source of(Subscription subscription) {
        return new Source("", subscription.filter(), subscription);
    }

    private static SubscriptionTerms named(String name, boolean durable, boolean shared) {
        return new SubscriptionTerms(new SubscriptionName("", name), durable, shared, SubscriptionTerms.NO_ORIGIN);
    }
}
