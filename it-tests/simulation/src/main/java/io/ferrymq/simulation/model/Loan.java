package io.ferrymq.simulation.model;

import io.ferrymq.broker.transaction.BrokerReceipt;
import io.ferrymq.broker.transaction.BrokerReceipt.Whereabouts;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import org.jspecify.annotations.Nullable;

/** One delivery, until it is settled. */
public final class Loan {
    public final Receipt receipt;

    final Copy copy;

    /** Null once the broker has restarted, since it does not log who had a prepared branch's messages. */
    @Nullable
    Reader reader;

    Whereabouts whereabouts = Whereabouts.HERE;
    int excuseMillis = Receipt.NOT_EXCUSED;

    Loan(Copy copy, Reader reader, Receipt receipt) {
        this.copy = copy;
        this.reader = reader;
        this.receipt = receipt;
    }

    public void note(Whereabouts latest) {
        whereabouts = latest;
        ((BrokerReceipt) receipt).note(latest);
    }

    public void excuse(int delayMillis) {
        excuseMillis = delayMillis;
        receipt.excuse(delayMillis);
    }

    RetryPolicy retries() {
        return reader == null ? RetryPolicy.AT_ONCE : reader.request.retries();
    }

    void restart() {
        reader = null;
        excuseMillis = Receipt.NOT_EXCUSED;
    }

    @Override
    public String toString() {
        return "m" + copy.letter.number();
    }
}
