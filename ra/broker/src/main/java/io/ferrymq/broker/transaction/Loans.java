package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.UnitOfWork;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The receipts and staged messages that one link has yet to settle. Guarded by {@link Turns}. */
public final class Loans {
    private final Set<BrokerReceipt> receipts = new LinkedHashSet<>();
    private final Set<StagedParcel> staged = new LinkedHashSet<>();

    /** Records that a consumer has taken the message. */
    public BrokerReceipt lend(QueuedMessage message, FeedRequest request) {
        BrokerReceipt receipt =
                new BrokerReceipt(this, message, request.retries(), request.ordering(), request.automatic());
        receipts.add(receipt);
        return receipt;
    }

    public int receiptCount() {
        return receipts.size();
    }

    /** Returns all that is unsettled, for rolling back. */
    UnitOfWork outstanding() {
        return new UnitOfWork(List.copyOf(staged), List.of(), List.copyOf(receipts));
    }

    StagedParcel stage(Parcel parcel) {
        StagedParcel stagedParcel = new StagedParcel(this, parcel);
        staged.add(stagedParcel);
        return stagedParcel;
    }

    boolean isOpen(BrokerReceipt receipt) {
        return receipts.contains(receipt);
    }

    boolean isOpen(StagedParcel parcel) {
        return staged.contains(parcel);
    }

    /** Returns false if it was settled already. */
    boolean settle(BrokerReceipt receipt) {
        return receipts.remove(receipt);
    }

    /** Returns false if it was settled already. */
    boolean settle(StagedParcel parcel) {
        return staged.remove(parcel);
    }
}
