package io.ferrymq.samples.orders;

import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/** Notes a failed attempt in a transaction of its own, so that the note outlives the caller's rollback. */
@Stateless
public class FailureLog {
    @PersistenceContext
    private EntityManager database;

    @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
    public void add(Order order, int attempt) {
        database.persist(new FailedAttempt(order, attempt));
    }
}
