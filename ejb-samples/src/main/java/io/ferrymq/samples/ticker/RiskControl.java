package io.ferrymq.samples.ticker;

import io.ferrymq.samples.heartbeat.ServiceStatus;
import jakarta.ejb.Singleton;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Named;

/** Allows trading only while the price publisher's heartbeat is heard. The container's lock guards the state. */
@Named
@Singleton
public class RiskControl {
    private boolean tradingAllowed;

    public void onChange(@Observes ServiceStatus status) {
        if (status.service().equals(PricePublisher.SERVICE)) {
            tradingAllowed = status.alive();
        }
    }

    public boolean isTradingAllowed() {
        return tradingAllowed;
    }
}
