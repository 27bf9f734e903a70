package io.ferrymq.broker;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.backlog.Reader;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.transaction.BrokerReceipt;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.message.EncodedMessage;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes messages from one backlog for one consumer. Guarded by {@link Turns}; bodies are read between turns. */
public final class BrokerFeed implements Feed {

    /** What one turn found: a message, nothing, or nothing yet. */
    private record Finding(@Nullable BrokerReceipt receipt, int deliveryCount, boolean unfinished) {}

    private static final Finding NOTHING = new Finding(null, 0, false);
    private static final Finding NOTHING_YET = new Finding(null, 0, true);

    private final Parts parts;
    private final Backlog backlog;
    private final Reader reader;
    private final FeedRequest request;
    private final Tenancy tenancy;
    private boolean open = true;

    /** Attaches to the backlog, and is one of the tenancy's feeds until it is closed. */
    BrokerFeed(Parts parts, Tenancy tenancy, Backlog backlog, Reader reader, FeedRequest request) {
        this.parts = parts;
        this.tenancy = tenancy;
        this.backlog = backlog;
        this.reader = reader;
        this.request = request;
        backlog.dispatcher().attach(reader);
        tenancy.feeds.add(this);
    }

    @Override
    public @Nullable Delivery poll() throws BrokerException {
        return read(parts.turns.query(this::take));
    }

    @Override
    public @Nullable Delivery fetch() throws BrokerException {
        Finding finding = parts.turns.query(this::take);
        while (finding.unfinished()) {
            Turns.giveWay();
            finding = parts.turns.query(this::take);
        }
        return read(finding);
    }

    /** Whether the last {@link #poll} left part of the backlog unsearched, which the next one goes on with. */
    public boolean isSearching() throws BrokerException {
        return parts.turns.query(() -> open && reader.isSearchUnfinished());
    }

    private @Nullable Delivery read(Finding finding) throws BrokerException {
        BrokerReceipt receipt = finding.receipt();
        if (receipt == null) {
            return null;
        }
        EncodedMessage message = parts.read(receipt.message().body());
        // The body can be gone only if the link closed meanwhile, and somebody else consumed the message.
        return message == null ? null : new Delivery(message, finding.deliveryCount(), receipt);
    }

    @Override
    public void watch() throws BrokerException {
        watch(1);
    }

    /** Promises to take this many if they come together, or else to stop watching. */
    public void watch(int burst) throws BrokerException {
        parts.turns.run(() -> {
            if (open) {
                backlog.dispatcher().watch(reader, burst);
            }
        });
    }

    @Override
    public void stopWatching() {
        parts.turns.runIfRunning(() -> backlog.dispatcher().stopWatching(reader));
    }

    @Override
    public void close() {
        parts.turns.runIfRunning(this::detach);
    }

    Backlog backlog() {
        return backlog;
    }

    void detach() {
        if (open) {
            open = false;
            tenancy.feeds.remove(this);
            backlog.dispatcher().detach(reader);
            parts.subscriptions.consumerLeft(backlog);
        }
    }

    private Finding take() throws IOException, BrokerException {
        if (!open) {
            return NOTHING;
        }
        parts.capacity.checkLoan(tenancy.loans);
        QueuedMessage message = backlog.dispatcher().take(reader);
        if (message == null) {
            return reader.isSearchUnfinished() ? NOTHING_YET : NOTHING;
        }
        return new Finding(tenancy.loans.lend(message, request), parts.inventory.deliveryCount(message), false);
    }
}
