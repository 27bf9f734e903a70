package io.ferrymq.broker.backlog;

import io.ferrymq.protocol.admin.Traffic;

/**
 * A backlog's numbers at one moment.
 *
 * @param inFlight with a consumer, set aside for one, or in a prepared branch
 */
public record Figures(
        boolean paused, int consumers, int ready, int delayed, int inFlight, long bytes, Traffic traffic) {
    public long depth() {
        return (long) ready + delayed + inFlight;
    }
}
