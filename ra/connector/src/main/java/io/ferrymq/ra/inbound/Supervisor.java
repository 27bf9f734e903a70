package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.work.WorkException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * Watches over one bean's deliveries, whichever connection they come on: it decides how many may run, and which failures
 * count against their messages. Thread-safe.
 */
final class Supervisor {
    private static final Logger LOG = System.getLogger(Supervisor.class.getName());

    /** How long other messages get to show that the bean is at fault, before one is dead-lettered. */
    private static final Duration REPRIEVE = Duration.ofSeconds(1);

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
        breaker = new Breaker(plan.pauseAfterFailures());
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
        excuseIfInnocent(batch);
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
            statistics.note(batch.size(), System.nanoTime() - start, failure);
            if (failure == null) {
                noteSuccess(batch);
            } else {
                noteFailure(batch, failure);
            }
        } finally {
            turnstile.leave(groups);
        }
    }

    /** Decides beforehand, since a server may roll the transaction back at any moment. */
    private void excuseIfInnocent(List<Delivery> batch) {
        if (batch.size() > 1 || breaker.isTripped()) {
            batch.forEach(delivery -> delivery.receipt().excuse(0));
        } else if (breaker.isOn() && isOwedReprieve(batch.get(0))) {
            batch.get(0).receipt().excuse((int) REPRIEVE.toMillis());
        }
    }

    /** A strict bean tries no other message, so it can never tell a bad one from an outage. */
    private boolean isOwedReprieve(Delivery delivery) {
        return delivery.count() >= plan.request().retries().maxAttempts()
                && (plan.isStrict() || !suspects.hasFailedAloneFor(delivery, REPRIEVE.dividedBy(2)));
    }

    private void noteSuccess(List<Delivery> batch) {
        suspects.noteSuccess(batch);
        if (breaker.reset()) {
            changed(Level.INFO, "works again, and has resumed.");
        }
    }

    private void noteFailure(List<Delivery> batch, String failure) {
        boolean anotherMessage = suspects.noteFailure(batch);
        if ((anotherMessage || plan.isStrict()) && breaker.noteFailure()) {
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
