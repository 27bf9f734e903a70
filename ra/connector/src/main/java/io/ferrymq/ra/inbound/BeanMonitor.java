package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.settings.SettingException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Shows one {@link Activation} in JMX. */
final class BeanMonitor implements MessageDrivenBeanMXBean {
    private static final Logger LOG = System.getLogger(BeanMonitor.class.getName());

    private final Activation activation;
    private final Supervisor supervisor;
    private final Statistics statistics;

    private BeanMonitor(Activation activation) {
        this.activation = activation;
        supervisor = activation.supervisor();
        statistics = supervisor.statistics;
    }

    /** Returns the way to unregister it. */
    static Runnable register(Activation activation) {
        String name = "io.ferrymq:type=MessageDrivenBean,name="
                + ObjectName.quote(activation.plan().name()) + ",destination="
                + ObjectName.quote(activation.plan().request().source().name());
        // One class can be declared as several beans, whose own names no server tells an adapter.
        for (int instance = 1; ; instance++) {
            try {
                ObjectName unique = new ObjectName(instance == 1 ? name : name + ",instance=" + instance);
                ManagementFactory.getPlatformMBeanServer().registerMBean(new BeanMonitor(activation), unique);
                return () -> unregister(unique);
            } catch (InstanceAlreadyExistsException taken) {
                // Try the next number.
            } catch (JMException e) {
                throw new IllegalStateException("Cannot register " + name, e);
            }
        }
    }

    private static void unregister(ObjectName name) {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        } catch (JMException e) {
            LOG.log(Level.DEBUG, "Somebody else has unregistered the MBean", e);
        }
    }

    @Override
    public State getState() {
        if (supervisor.isPaused()) {
            return State.PAUSED;
        }
        if (!activation.isConnected()) {
            return State.WAITING_FOR_BROKER;
        }
        return supervisor.wantsProbes() ? State.PROBING : State.RUNNING;
    }

    @Override
    public String getDestination() {
        return activation.plan().request().source().toString();
    }

    @Override
    public long getHandledCount() {
        return statistics.handled.sum();
    }

    @Override
    public long getFailedCount() {
        return statistics.failed.sum();
    }

    @Override
    public double getMeanLatencyMillis() {
        return statistics.meanLatencyMillis();
    }

    @Override
    public double getMaxLatencyMillis() {
        return statistics.maxLatencyMillis();
    }

    @Override
    public @Nullable String getLastFailure() {
        Statistics.Failure failure = statistics.lastFailure;
        return failure == null ? null : failure.description();
    }

    @Override
    public @Nullable String getLastFailureTime() {
        Statistics.Failure failure = statistics.lastFailure;
        return failure == null ? null : failure.time().toString();
    }

    @Override
    public int getActiveSessions() {
        return activation.activeSessions();
    }

    @Override
    public int getMaxSessions() {
        return supervisor.maxSessions();
    }

    @Override
    public void setMaxSessions(int count) {
        try {
            supervisor.setMaxSessions(count);
        } catch (SettingException e) {
            // A remote console has no classes of Ferry's to read the cause with.
            throw new IllegalArgumentException(e.getMessage());
        }
    }

    @Override
    public void pause() {
        supervisor.pause();
    }

    @Override
    public void resume() {
        supervisor.resume();
    }

    @Override
    public void blameFailingMessages() {
        supervisor.blameFailingMessages();
    }
}
