package io.ferrymq.samples.orders;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** One delivery of an order that was rolled back. The time is in UTC. */
@Entity
public class FailedAttempt {
    @Id
    @GeneratedValue(strategy = GenerationType.UUID)
    private @Nullable String id;

    private String orderId;
    private String customer;
    private int attempt;
    private LocalDateTime failedAt;

    @SuppressWarnings("NullAway.Init") // JPA fills the fields.
    protected FailedAttempt() {}

    FailedAttempt(Order order, int attempt) {
        this.orderId = order.id();
        this.customer = order.customer();
        this.attempt = attempt;
        this.failedAt = LocalDateTime.now(ZoneOffset.UTC);
    }

    public String getOrderId() {
        return orderId;
    }

    public String getCustomer() {
        return customer;
    }

    public int getAttempt() {
        return attempt;
    }

    public LocalDateTime getFailedAt() {
        return failedAt;
    }
}
