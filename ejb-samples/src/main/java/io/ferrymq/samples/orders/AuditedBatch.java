package io.ferrymq.samples.orders;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The totals of one batch of orders. The time is in UTC. */
@Entity
public class AuditedBatch {
    @Id
    @GeneratedValue(strategy = GenerationType.UUID)
    private @Nullable String id;

    private int orderCount;
    private int itemCount;
    private LocalDateTime auditedAt;

    @SuppressWarnings("NullAway.Init") // JPA fills the fields.
    protected AuditedBatch() {}

    AuditedBatch(int orderCount, int itemCount) {
        this.orderCount = orderCount;
        this.itemCount = itemCount;
        this.auditedAt = LocalDateTime.now(ZoneOffset.UTC);
    }

    public @Nullable String getId() {
        return id;
    }

    public int getOrderCount() {
        return orderCount;
    }

    public int getItemCount() {
        return itemCount;
    }

    public LocalDateTime getAuditedAt() {
        return auditedAt;
    }
}
