package io.ferrymq.behaviour.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.crash.Report.Progress;
import io.ferrymq.behaviour.crash.Report.Sighting;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows every message id that the {@link Load} reports, and holds the broker to its promises. The monitor guards it. */
final class Audit {
    private final Map<String, Progress> units = new HashMap<>();
    private final Map<String, List<Sighting>> sightings = new HashMap<>();
    /** What the one subscriber saw, in that order. */
    private final List<Sighting> news = new ArrayList<>();

    private long oldestMillis;

    /** What is known of whether a unit of work took effect. */
    private enum Outcome {
        DONE,
        UNDONE,
        UNKNOWN
    }

    synchronized void note(Report report) {
        if (report instanceof Progress progress) {
            units.put(progress.unit(), progress);
        } else if (report instanceof Sighting sighting) {
            sightings
                    .computeIfAbsent(sighting.id(), unused -> new ArrayList<>(1))
                    .add(sighting);
            if (Role.of(sighting.unit()) == Role.SUBSCRIBER) {
                news.add(sighting);
            }
            oldestMillis = Math.max(oldestMillis, sighting.ageMillis());
        }
    }

    synchronized int messageCount() {
        return sightings.size();
    }

    /** Returns the longest time that a message took to reach a consumer. */
    synchronized Duration longestWait() {
        return Duration.ofMillis(oldestMillis);
    }

    /** Consumes what is left, from a broker that has no other clients and no prepared branch. */
    void drain(JMSContext transacted) throws JMSException {
        for (Route route : Route.values()) {
            String unit = Role.ACKNOWLEDGER + "-drain-" + route;
            JMSConsumer consumer = route.consumerIn(transacted);
            for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
                note(Sighting.of(unit, message));
            }
            transacted.commit();
            note(new Progress(unit, 0, Stage.COMMITTED));
        }
    }

    /**
     * Checks everything, after the {@link #drain}, and returns a summary.
     *
     * @param interruptions how many connections the automatic listeners have lost; each may bring one message again
     */
    synchronized String verify(int interruptions) {
        Map<String, Outcome> outcomes = new HashMap<>();
        units.forEach((unit, progress) -> outcomes.put(unit, outcomeOf(progress)));
        Map<Route, Integer> repeats = new EnumMap<>(Route.class);
        sightings.forEach((id, seen) -> {
            assertThat(outcomes.get(id.substring(0, id.indexOf('/'))))
                    .as("the outcome of the work that sent %s", seen)
                    .isEqualTo(Outcome.DONE);
            checkConsumedOnce(seen, outcomes);
            repeats.merge(Role.of(id).target, seen.size() - 1, Integer::sum);
        });
        assertThat(repeats).as("the routes that carried messages").containsOnlyKeys(Route.values());
        assertThat(repeats.get(Route.TICKS)).as("non-persistent repeats").isZero();
        assertThat(repeats.get(Route.AUTOMATIC)).as("automatic repeats").isLessThanOrEqualTo(interruptions);
        return "%d units of work and %d messages; %d repeats to automatic listeners in %d interruptions"
                .formatted(units.size(), sightings.size(), repeats.get(Route.AUTOMATIC), interruptions);
    }

    /** Checks that what was published was committed in that order, and returns how much. It holds for a single client. */
    synchronized int verifyOrder() {
        List<String> committed = news.stream()
                .filter(sighting ->
                        units.containsKey(sighting.unit()) && outcomeOf(units.get(sighting.unit())) == Outcome.DONE)
                .map(Sighting::id)
                .toList();
        assertThat(committed).isNotEmpty().isSortedAccordingTo(Comparator.comparing(Audit::numbersIn, Arrays::compare));
        return committed.size();
    }

    /** Checks that all or none of the unit's messages arrived, which also tells how one that was cut off has ended. */
    private Outcome outcomeOf(Progress progress) {
        long arrived = IntStream.range(0, progress.sent())
                .filter(number -> sightings.containsKey(progress.unit() + "/" + number))
                .count();
        Outcome outcome = switch (progress.stage()) {
            case COMMITTED, DECIDED -> Outcome.DONE;
            case ENDING -> progress.sent() == 0 ? Outcome.UNKNOWN : arrived > 0 ? Outcome.DONE : Outcome.UNDONE;
            case PREPARED, ABANDONED, DOOMED, ROLLED_BACK -> Outcome.UNDONE;
        };
        if (Role.of(progress.unit()).target != Route.TICKS) {
            assertThat(arrived).as("messages of %s", progress).isEqualTo(outcome == Outcome.DONE ? progress.sent() : 0);
        }
        return outcome;
    }

    private static void checkConsumedOnce(List<Sighting> seen, Map<String, Outcome> outcomes) {
        List<Outcome> ends = seen.stream()
                .map(sighting -> Role.of(sighting.unit()).isListener()
                        ? Outcome.UNKNOWN
                        : outcomes.getOrDefault(sighting.unit(), Outcome.UNDONE))
                .toList();
        assertThat(Collections.frequency(ends, Outcome.DONE))
                .as("commits of %s", seen)
                .isLessThanOrEqualTo(1);
        assertThat(ends).as("what became of %s", seen).containsAnyOf(Outcome.DONE, Outcome.UNKNOWN);
        assertThat(seen.stream().filter(sighting -> !sighting.redelivered()).count())
                .as("unmarked deliveries among %s", seen)
                .isLessThanOrEqualTo(1);
    }

    private static int[] numbersIn(String id) {
        return Stream.of(id.split("[-/]")).skip(1).mapToInt(Integer::parseInt).toArray();
    }
}
