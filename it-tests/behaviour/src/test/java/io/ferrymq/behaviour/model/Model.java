package io.ferrymq.behaviour.model;

import io.ferrymq.behaviour.fixture.TestXid;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a broker must do, with nothing but collections. */
final class Model {
    /** A place to consume from. Both subscriptions are to one topic, and the second selects red messages. */
    enum Source {
        QUEUE,
        SUBSCRIPTION,
        RED_SUBSCRIPTION
    }

    record Send(boolean toTopic, boolean persistent, int priority, boolean red, int length) {}

    /** A message in one source. */
    record Copy(Source source, int id, Send send, int arrival, int deliveryCount) {
        Copy failed() {
            return new Copy(source, id, send, arrival, deliveryCount + 1);
        }
    }

    /** An open or prepared transaction. */
    record Work(Map<Integer, Send> sends, List<Copy> received) {
        Work() {
            this(new LinkedHashMap<>(), new ArrayList<>());
        }

        boolean isEmpty() {
            return sends.isEmpty() && received.isEmpty();
        }
    }

    private static final Comparator<Copy> DELIVERY_ORDER =
            Comparator.<Copy>comparingInt(copy -> -copy.send().priority()).thenComparingInt(Copy::arrival);

    final Map<TestXid, Work> prepared = new LinkedHashMap<>();
    private final List<Copy> ready = new ArrayList<>();
    private int arrivals;

    List<Copy> contentOf(Source source) {
        return ready.stream()
                .filter(copy -> copy.source() == source)
                .sorted(DELIVERY_ORDER)
                .toList();
    }

    Optional<Copy> receive(Work work, Source source, boolean redOnly) {
        Optional<Copy> first = contentOf(source).stream()
                .filter(copy -> copy.send().red() || !redOnly)
                .findFirst();
        first.ifPresent(ready::remove);
        first.ifPresent(work.received()::add);
        return first;
    }

    void finish(Work work, boolean commit) {
        if (commit) {
            work.sends().forEach(this::route);
        } else {
            work.received().forEach(copy -> ready.add(copy.failed()));
        }
    }

    void restart() {
        ready.removeIf(copy -> !copy.send().persistent());
        for (Work work : prepared.values()) {
            work.sends().values().removeIf(send -> !send.persistent());
            work.received().removeIf(copy -> !copy.send().persistent());
        }
    }

    private void route(int id, Send send) {
        ready.add(new Copy(send.toTopic() ? Source.SUBSCRIPTION : Source.QUEUE, id, send, ++arrivals, 1));
        if (send.toTopic() && send.red()) {
            ready.add(new Copy(Source.RED_SUBSCRIPTION, id, send, ++arrivals, 1));
        }
    }
}
