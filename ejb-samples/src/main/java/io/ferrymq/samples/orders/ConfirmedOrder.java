package io.ferrymq.samples.orders;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** An order whose transaction committed. Times are in UTC. */
@Entity
public class ConfirmedOrder {
    @Id
    private String id;

    @Column(length = Order.MAX_CUSTOMER_LENGTH)
    private String customer;

    @Enumerated(EnumType.STRING)
    private Product product;

    private int quantity;
    private LocalDateTime confirmedAt;
    private @Nullable LocalDateTime followedUpAt;

    @SuppressWarnings("NullAway.Init") // JPA fills the fields.
    protected ConfirmedOrder() {}

    ConfirmedOrder(Order order) {
        id = order.id();
        customer = order.customer();
        product = order.product();
        quantity = order.quantity();
        confirmedAt = LocalDateTime.now(ZoneOffset.UTC);
    }

    /** A second call changes nothing. */
    void followUp() {
        if (followedUpAt == null) {
            followedUpAt = LocalDateTime.now(ZoneOffset.UTC);
        }
    }

    public Order getOrder() {
        return new Order(id, customer, product, quantity);
    }

    public LocalDateTime getConfirmedAt() {
        return confirmedAt;
    }

    public @Nullable LocalDateTime getFollowedUpAt() {
        return followedUpAt;
    }
}
