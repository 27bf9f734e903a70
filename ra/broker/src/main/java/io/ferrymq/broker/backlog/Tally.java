package io.ferrymq.broker.backlog;

import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.admin.Traffic;

/** Counts the messages that enter and leave a backlog, or all backlogs. Guarded by {@link Turns}. */
public final class Tally {
    private record Sample(long in, long out) {
        static final Sample NONE = new Sample(0, 0);
    }

    private final Meter meter;
    private long in;
    private long out;
    private long expired;
    private long deadLettered;
    private long dropped;
    private long removed;
    private Sample earlier = Sample.NONE;
    private Sample latest = Sample.NONE;
    private boolean flowing;

    Tally(Meter meter) {
        this.meter = meter;
    }

    public Traffic traffic() {
        double seconds = flowing ? meter.secondsSinceEarlierSample() : 1;
        return new Traffic(
                in,
                out,
                expired,
                deadLettered,
                dropped,
                removed,
                (in - earlier.in) / seconds,
                (out - earlier.out) / seconds);
    }

    void countArrival() {
        in++;
        noteFlow();
    }

    void count(Fate fate) {
        if (fate == Fate.CONSUMED) {
            out++;
            noteFlow();
        } else if (fate == Fate.EXPIRED) {
            expired++;
        } else if (fate == Fate.DEAD_LETTERED) {
            deadLettered++;
        } else if (fate == Fate.DROPPED) {
            dropped++;
        } else {
            removed++;
        }
    }

    /** Returns false if nothing has flowed since the last sample, so that no more are needed. */
    boolean sample() {
        flowing = in != latest.in || out != latest.out;
        earlier = latest;
        latest = new Sample(in, out);
        return flowing;
    }

    private void noteFlow() {
        if (!flowing) {
            flowing = true;
            meter.follow(this);
        }
    }
}
