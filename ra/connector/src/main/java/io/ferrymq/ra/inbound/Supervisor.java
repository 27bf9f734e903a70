package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.work.WorkException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Watches over one bean's deliveries, whichever connection they come on: it decides how many may run, and which failures
 * count against their messages. Thread-safe.
 */
final class Supervisor {
    private static final Logger LOG = System.getLogger(Supervisor.class.getName());

    final Statistics statistics = new Statistics();
    final Suspects suspects = new Suspects();

    private final Bean bean;
    private final Plan plan;
    private final Runnable onChange;
    private final Breaker breaker;
    private final Turnstile turnstile = new Turnstile();
    private volatile int maxSessions;
    private volatile boolean paused;

    /** @param onChange runs after each change of {@link #allowedSessions} or {@link #wantsProbes} */
    Supervisor(Bean bean, Plan plan, Runnable onChange) {
        this.bean = bean;
        this.plan = plan;
        this.onChange = onChange;
        breaker = new Breaker(plan.pauseAfterFailures(), plan.isStrict());
        maxSessions = plan.maxSessions();
    }

    int allowedSessions() {
        return paused || breaker.isTripped() ? 0 : maxSessions;
    }

    boolean wantsProbes() {
        return !paused && breaker.isTripped();
    }

    boolean isPaused() {
        return paused;
    }

    int maxSessions() {
        return maxSessions;
    }

    void setMaxSessions(int count) {
        ActivationSettings.MAX_SESSIONS.read(Integer.toString(count));
        if (count > 1 && plan.isStrict()) {
            throw new SettingException("The bean was deployed with maxSessions=1, so it may rely on getting its"
                    + " messages in order. Deploy it with more.");
        }
        maxSessions = count;
        changed(Level.INFO, "may now run " + count + " sessions.");
    }

    void pause() {
        paused = true;
        changed(Level.INFO, "has been paused.");
    }

    void resume() {
        breaker.reset();
        paused = false;
        changed(Level.INFO, "has been resumed.");
    }

    /** Throws as {@link Courier#deliver} does. */
    void deliver(List<Delivery> batch, Courier courier) throws ResourceException, BrokerException {
        int excuse = excuseFor(batch);
        if (excuse != Receipt.NOT_EXCUSED) {
            batch.forEach(delivery -> delivery.receipt().excuse(excuse));
        }
        if (batch.size() > 1) {
            // A rollback offers them to other sessions before this one hears of it.
            batch.forEach(suspects::add);
        }
        Set<Integer> groups;
        try {
            groups = turnstile.enter(batch);
        } catch (InterruptedException e) {
            courier.putBack(batch);
            Thread.currentThread().interrupt();
            throw new WorkException("The server interrupted the session.", e);
        }
        try {
            long start = System.nanoTime();
            String failure = courier.deliver(batch);
            long nanos = System.nanoTime() - start;
            statistics.note(batch.size(), nanos, failure);
            if (failure == null) {
                noteSuccess(batch);
            } else if (batch.size() == 1 && (breaker.isOn() || plan.batchSize() > 1)) {
                noteFailure(batch.get(0), failure, nanos, excuse);
            }
        } finally {
            turnstile.leave(groups);
        }
    }

    /** Decides beforehand, since a server may roll the transaction back at any moment. */
    private int excuseFor(List<Delivery> batch) {
        if (batch.size() > 1 || breaker.isTripped()) {
            return 0;
        }
        Delivery only = batch.get(0);
        return breaker.isOn() && isLastAttempt(only) ? breaker.reprieveFor(suspects.find(only)) : Receipt.NOT_EXCUSED;
    }

    private boolean isLastAttempt(Delivery delivery) {
        return delivery.count() >= plan.request().retries().maxAttempts();
    }

    private void noteSuccess(List<Delivery> batch) {
        suspects.clear(batch);
        if (breaker.noteSuccess()) {
            changed(Level.INFO, "works again, and has resumed.");
        }
    }

    private void noteFailure(Delivery delivery, String failure, long nanos, int excuse) {
        boolean tripped = breaker.noteFailure(suspects.add(delivery), TimeUnit.NANOSECONDS.toMillis(nanos), excuse);
        if (excuse == Receipt.NOT_EXCUSED && isLastAttempt(delivery)) {
            // It is a dead letter now.
            suspects.clear(List.of(delivery));
        }
        if (tripped) {
            changed(
                    Level.WARNING,
                    "has paused after " + plan.pauseAfterFailures() + " failures in a row. It resumes as soon as"
                            + " it handles a probe. The last failure: " + Text.oneLine(failure, 1000));
        }
    }

    private void changed(Level level, String news) {
        LOG.log(level, () -> "The bean " + bean.type().getName() + " " + news);
        onChange.run();
    }
}
