package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;

/** A message that a consumer has taken. Guarded by {@link Turns}, but for the failure, which the consumer notes. */
public final class BrokerReceipt implements Receipt {
    final Loans loans;
    final QueuedMessage message;
    final RetryPolicy retries;
    volatile String failure = "The message's transaction was rolled back.";

    BrokerReceipt(Loans loans, QueuedMessage message, RetryPolicy retries) {
        this.loans = loans;
        this.message = message;
        this.retries = retries;
    }

    public QueuedMessage message() {
        return message;
    }

    @Override
    public void noteFailure(String failure) {
        this.failure = failure;
    }
}
