package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import org.jspecify.annotations.Nullable;

/** A message that a consumer has taken. Guarded by {@link Turns}, but for the notes that its holder makes. */
public final class BrokerReceipt implements Receipt {

    /** How far the message is known to have got. */
    public enum Whereabouts {
        /** With a consumer in this JVM. */
        HERE,
        /** Sent to a remote client, whose application may not have taken it yet. */
        PREFETCHED,
        /** Taken by a remote client's application. */
        TAKEN
    }

    final Loans loans;
    final QueuedMessage message;
    final RetryPolicy retries;
    final Ordering ordering;
    final boolean automatic;
    private final boolean lastAttempt;
    volatile String failure = ROLLED_BACK;
    volatile int excuseMillis = NOT_EXCUSED;
    volatile Whereabouts whereabouts = Whereabouts.HERE;

    /** Whether it is among its {@link Loans}, which owns this and the links to its neighbours there. */
    boolean open;

    @Nullable
    BrokerReceipt older;

    @Nullable
    BrokerReceipt newer;

    BrokerReceipt(Loans loans, QueuedMessage message, RetryPolicy retries, Ordering ordering, boolean automatic) {
        this.ordering = ordering;
        this.loans = loans;
        this.message = message;
        this.retries = retries;
        this.automatic = automatic;
        lastAttempt =
                message.failures() + 1 >= message.backlog().policy().retries().maxAttempts();
    }

    public void note(Whereabouts latest) {
        whereabouts = latest;
    }

    public QueuedMessage message() {
        return message;
    }

    @Override
    public boolean isLastAttempt() {
        return lastAttempt;
    }

    @Override
    public void noteFailure(String failure) {
        this.failure = failure;
    }

    @Override
    public void excuse(int delayMillis) {
        excuseMillis = delayMillis;
    }
}
