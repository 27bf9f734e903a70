package io.ferrymq.broker.backlog;

import io.ferrymq.broker.ledger.Action;
import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Turns;
import java.util.ArrayList;
import java.util.List;

/**
 * Samples the tallies through which messages are flowing, so that the first look at one already shows a rate. It rests
 * when none flow. Guarded by {@link Turns}.
 */
final class Meter implements Action {
    private static final long PERIOD_MILLIS = 5000;

    private final Turns turns;
    private final Alarm alarm;
    private final List<Tally> flowing = new ArrayList<>();
    private long earlierSampleTime;
    private long latestSampleTime;

    Meter(Turns turns) {
        this.turns = turns;
        alarm = turns.newAlarm(this);
    }

    void follow(Tally tally) {
        if (flowing.isEmpty()) {
            latestSampleTime = turns.now();
            earlierSampleTime = latestSampleTime - PERIOD_MILLIS;
            alarm.ringBy(latestSampleTime + PERIOD_MILLIS);
        }
        flowing.add(tally);
    }

    double secondsSinceEarlierSample() {
        return Math.max(turns.now() - earlierSampleTime, PERIOD_MILLIS) / 1000.0;
    }

    @Override
    public void run() {
        earlierSampleTime = latestSampleTime;
        latestSampleTime = turns.now();
        flowing.removeIf(tally -> !tally.sample());
        if (!flowing.isEmpty()) {
            alarm.ringBy(latestSampleTime + PERIOD_MILLIS);
        }
    }
}
