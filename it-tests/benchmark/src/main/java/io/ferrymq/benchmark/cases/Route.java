package io.ferrymq.benchmark.cases;

import io.ferrymq.benchmark.messages.Form;
import io.ferrymq.benchmark.wire.Clients;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;

/** Where a load's messages are sent, and where each of its numbered consumers gets them. */
enum Route {
    /** One for all the consumers. */
    QUEUE,
    /** One for each consumer. */
    QUEUES,
    /** One queue, where each consumer selects a range of prices. */
    RANGE_SELECTORS,
    /** One queue, where each consumer selects a pattern of codes. */
    LIKE_SELECTORS,
    /** One topic, where each consumer has a durable subscription to every message. */
    DURABLE_SUBSCRIPTIONS,
    /** One durable subscription for all the consumers. */
    SHARED_SUBSCRIPTION,
    /** Ten topics for each consumer, who subscribes to them with one wildcard. */
    WILDCARDS;

    private static final int TOPICS_PER_WILDCARD = 10;

    /** Whether every consumer gets every message. */
    boolean copies() {
        return this == DURABLE_SUBSCRIPTIONS;
    }

    /** Whether a message is for one consumer alone: the one whose number is the rest of its own by their count. */
    boolean partitions() {
        return this == QUEUES || this == RANGE_SELECTORS || this == LIKE_SELECTORS || this == WILDCARDS;
    }

    /** How many of the consumers it takes to see all that is left once they have closed. */
    int lastingSources(int consumers) {
        return switch (this) {
            case QUEUE, SHARED_SUBSCRIPTION -> 1;
            case WILDCARDS -> 0;
            default -> consumers;
        };
    }

    /** The messages go to these in turn. */
    List<Destination> destinations(Session session, Case load) throws JMSException {
        int count = switch (this) {
            case QUEUES -> load.consumers;
            case WILDCARDS -> load.consumers * TOPICS_PER_WILDCARD;
            default -> 1;
        };
        List<Destination> destinations = new ArrayList<>();
        for (int at = 0; at < count; at++) {
            destinations.add(
                    switch (this) {
                        case QUEUE, RANGE_SELECTORS, LIKE_SELECTORS -> session.createQueue(load.name());
                        case QUEUES -> session.createQueue(part(load, at));
                        case DURABLE_SUBSCRIPTIONS, SHARED_SUBSCRIPTION -> session.createTopic(load.name());
                        case WILDCARDS ->
                            session.createTopic(part(load, at % load.consumers) + ".item" + at / load.consumers);
                    });
        }
        return destinations;
    }

    Session session(Clients clients, Case load, int consumer) throws JMSException {
        if (this == DURABLE_SUBSCRIPTIONS) {
            return clients.session(load.sessionMode, load.name() + "-" + consumer);
        }
        return load.receiving == Receiving.LISTENER
                ? clients.listeningSession(load.sessionMode)
                : clients.session(load.sessionMode);
    }

    MessageConsumer consumer(Session session, Case load, int consumer) throws JMSException {
        String name = load.name();
        int lowest = consumer * Form.PRICES_PER_SHARE;
        return switch (this) {
            case QUEUE -> session.createConsumer(session.createQueue(name));
            case QUEUES -> session.createConsumer(session.createQueue(part(load, consumer)));
            case RANGE_SELECTORS ->
                session.createConsumer(
                        session.createQueue(name),
                        "price >= %d AND price < %d".formatted(lowest, lowest + Form.PRICES_PER_SHARE));
            case LIKE_SELECTORS ->
                session.createConsumer(session.createQueue(name), "code LIKE 'region-" + consumer + "-%'");
            case DURABLE_SUBSCRIPTIONS -> session.createDurableSubscriber(session.createTopic(name), name);
            case SHARED_SUBSCRIPTION ->
                session.createSharedDurableConsumer(session.createTopic(name), name + "-subscription");
            case WILDCARDS -> session.createConsumer(session.createTopic(part(load, consumer) + ".*"));
        };
    }

    private static String part(Case load, int consumer) {
        return load.name() + ".part" + consumer;
    }
}
