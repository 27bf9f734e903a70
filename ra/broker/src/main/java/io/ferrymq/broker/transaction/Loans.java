package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.UnitOfWork;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The receipts and staged messages that one link has yet to settle. The receipts are linked to each other, oldest to
 * newest, which spares every delivery a hash and a node. Guarded by {@link Turns}.
 */
public final class Loans {
    private final Set<StagedParcel> staged = new LinkedHashSet<>();
    private @Nullable BrokerReceipt newest;
    private int receiptCount;

    /** Records that a consumer has taken the message. */
    public BrokerReceipt lend(QueuedMessage message, FeedRequest request) {
        BrokerReceipt receipt =
                new BrokerReceipt(this, message, request.retries(), request.ordering(), request.automatic());
        link(newest, receipt);
        link(receipt, null);
        receipt.open = true;
        receiptCount++;
        return receipt;
    }

    public int receiptCount() {
        return receiptCount;
    }

    /** Returns all that is unsettled, for rolling back. */
    UnitOfWork outstanding() {
        Deque<Receipt> receipts = new ArrayDeque<>();
        for (BrokerReceipt receipt = newest; receipt != null; receipt = receipt.older) {
            receipts.addFirst(receipt);
        }
        return new UnitOfWork(List.copyOf(staged), List.of(), List.copyOf(receipts));
    }

    StagedParcel stage(Parcel parcel) {
        StagedParcel stagedParcel = new StagedParcel(this, parcel);
        staged.add(stagedParcel);
        return stagedParcel;
    }

    boolean isOpen(StagedParcel parcel) {
        return staged.contains(parcel);
    }

    /** Returns false if it was settled already. */
    boolean settle(BrokerReceipt receipt) {
        if (!receipt.open) {
            return false;
        }
        link(receipt.older, receipt.newer);
        receipt.older = null;
        receipt.newer = null;
        receipt.open = false;
        receiptCount--;
        return true;
    }

    /** Returns false if it was settled already. */
    boolean settle(StagedParcel parcel) {
        return staged.remove(parcel);
    }

    private void link(@Nullable BrokerReceipt older, @Nullable BrokerReceipt newer) {
        if (older != null) {
            older.newer = newer;
        }
        if (newer != null) {
            newer.older = older;
        } else {
            newest = older;
        }
    }
}
