package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.work.WorkException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
    /** The deliveries under way that will be dead-lettered if they fail, unless they are excused first. */
    private final Set<Receipt> lastChances = ConcurrentHashMap.newKeySet();

    private volatile int maxSessions;
    private volatile boolean paused;
    private volatile boolean stopped;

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

    /** Takes the messages that have failed to be bad, whatever it looks like. */
    void blameFailingMessages() {
        suspects.condemnAll();
        resume();
    }

    /** A server may fail the calls of a bean that it is undeploying, which says nothing about their messages. */
    void stop() {
        stopped = true;
        excuseLastChances();
    }

    /** Throws as {@link Courier#deliver} does. */
    void deliver(List<Delivery> batch, Courier courier) throws ResourceException, BrokerException {
        Set<Integer> groups;
        try {
            groups = turnstile.enter(batch);
        } catch (InterruptedException e) {
            courier.putBack(batch);
            Thread.currentThread().interrupt();
            throw new WorkException("The server interrupted the session.", e);
        }
        Delivery first = batch.get(0);
        boolean lastChance = batch.size() == 1
                && (first.count() >= plan.request().retries().maxAttempts()
                        || first.receipt().isLastAttempt());
        try {
            if (lastChance) {
                lastChances.add(first.receipt());
            }
            if (paused || stopped) {
                courier.putBack(batch);
            } else {
                attempt(batch, courier, lastChance);
            }
        } finally {
            if (lastChance) {
                lastChances.remove(first.receipt());
            }
            turnstile.leave(groups);
        }
    }

    private void attempt(List<Delivery> batch, Courier courier, boolean lastChance)
            throws ResourceException, BrokerException {
        Delivery first = batch.get(0);
        boolean holdsUpOthers =
                plan.isStrict() || (lastChance && first.message().group() != EncodedMessage.NO_GROUP);
        // Decided beforehand, since a server may roll the transaction back at any moment.
        int excuse = Receipt.NOT_EXCUSED;
        if (batch.size() > 1 || breaker.isTripped()) {
            excuse = 0;
        } else if (lastChance && breaker.isOn()) {
            excuse = breaker.reprieveFor(suspects.find(first), holdsUpOthers);
        }
        excuse(batch, excuse);
        long start = System.nanoTime();
        String failure = courier.deliver(batch);
        long nanos = System.nanoTime() - start;
        statistics.note(batch.size(), nanos, failure);
        if (failure == null) {
            noteSuccess(batch, start);
        } else if (batch.size() == 1
                && (breaker.isOn() || plan.batchSize() > 1)
                && breaker.noteFailure(
                        suspects.add(first), TimeUnit.NANOSECONDS.toMillis(nanos), excuse, holdsUpOthers)) {
            noteTrip(failure);
        }
    }

    private void excuse(List<Delivery> batch, int delayMillis) {
        if (delayMillis != Receipt.NOT_EXCUSED) {
            batch.forEach(delivery -> delivery.receipt().excuse(delayMillis));
        }
        if (batch.size() > 1) {
            // A rollback offers them to other sessions before this one hears of it.
            batch.forEach(suspects::add);
        }
    }

    private void excuseLastChances() {
        lastChances.forEach(receipt -> receipt.excuse(0));
    }

    private void noteSuccess(List<Delivery> batch, long beganNanos) {
        suspects.clear(batch);
        if (breaker.noteSuccess(beganNanos)) {
            changed(Level.INFO, "works again, and has resumed.");
        }
    }

    private void noteTrip(String failure) {
        excuseLastChances();
        changed(
                Level.WARNING,
                "has paused after " + plan.pauseAfterFailures() + " failures in a row. It resumes as soon as"
                        + " it handles a probe. If the messages themselves are bad, call blameFailingMessages on its"
                        + " MBean. The last failure: " + Text.oneLine(failure, 1000));
    }

    private void changed(Level level, String news) {
        LOG.log(level, () -> "The bean " + bean.type().getName() + " " + news);
        onChange.run();
    }
}
