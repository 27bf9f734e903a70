package io.ferrymq.samples.heartbeat;

import io.ferrymq.samples.Ferry;
import jakarta.ejb.Schedule;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.jms.JMSDestinationDefinition;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Knows which services are alive, and fires a {@link ServiceStatus} at each change. It times the silence on its own
 * clock, so the senders' clocks need not agree with it. The container's lock guards the state, and orders the events.
 */
@Named
@Singleton
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
@JMSDestinationDefinition(
        name = HeartbeatMonitor.HEARTBEATS,
        destinationName = "heartbeats.*",
        interfaceName = "jakarta.jms.Topic",
        resourceAdapter = Ferry.ADAPTER)
public class HeartbeatMonitor {
    static final String HEARTBEATS = "java:app/jms/heartbeats";

    /** Several beats long, so that one that is late or lost raises no alarm. */
    static final Duration PATIENCE = Duration.ofSeconds(4);

    private final Map<String, Long> lastHeardNanos = new HashMap<>();

    @Inject
    private Event<ServiceStatus> changes;

    /** False for a service that has never been heard. */
    public boolean isAlive(String service) {
        return lastHeardNanos.containsKey(service);
    }

    public void heard(String service) {
        if (lastHeardNanos.put(service, System.nanoTime()) == null) {
            changes.fire(new ServiceStatus(service, true));
        }
    }

    @Schedule(hour = "*", minute = "*", second = "*", persistent = false)
    void forgetSilentServices() {
        Map.copyOf(lastHeardNanos).forEach((service, heardNanos) -> {
            if (System.nanoTime() - heardNanos > PATIENCE.toNanos()) {
                lastHeardNanos.remove(service);
                changes.fire(new ServiceStatus(service, false));
            }
        });
    }
}
