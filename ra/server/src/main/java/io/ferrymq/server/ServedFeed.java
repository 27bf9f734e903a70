package io.ferrymq.server;

import io.ferrymq.broker.ServedLink;
import io.ferrymq.broker.transaction.BrokerReceipt;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.ProtocolException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;

/** Pushes one feed's messages to its client, as far as its credit goes. Owned by the event loop. */
final class ServedFeed {
    /** After this many, the loop's other connections get their turn. */
    private static final int MOST_IN_ONE_GO = 256;

    private record Untaken(long id, BrokerReceipt receipt, int bytes) {}

    private final int number;
    private final ServedLink served;
    private final Peer peer;
    private final Registry.Holdings holdings;
    private final LongSupplier newDeliveryId;
    private final Feed feed;
    private final Deque<Untaken> untaken = new ArrayDeque<>();
    private final AtomicBoolean pushScheduled = new AtomicBoolean();
    /** Fetches that wait for a large delivery to be written, which nothing of this feed may overtake. */
    private final Deque<Long> postponedFetches = new ArrayDeque<>(1);

    private long untakenBytes;
    private int window;
    private int recalls;
    private boolean watching;
    private boolean writingBulk;

    ServedFeed(
            Command.OpenFeed open, ServedLink served, Peer peer, Registry.Holdings holdings, LongSupplier newDeliveryId)
            throws BrokerException {
        this.served = served;
        this.peer = peer;
        this.holdings = holdings;
        this.newDeliveryId = newDeliveryId;
        number = open.feed();
        feed = served.link().openFeed(open.request(), this::schedulePush);
    }

    void credit(long takenThrough, int newWindow) {
        noteTaken(takenThrough);
        window = newWindow;
        schedulePush();
    }

    void recall(long takenThrough) throws BrokerException {
        noteTaken(takenThrough);
        window = 0;
        recalls++;
        List<Receipt> unseen = new ArrayList<>();
        for (Untaken delivery : untaken) {
            holdings.receipts.remove(delivery.id());
            unseen.add(delivery.receipt());
        }
        untaken.clear();
        untakenBytes = 0;
        if (!unseen.isEmpty()) {
            served.putBack(unseen);
        }
        stopWatching();
    }

    void fetch(long request) throws BrokerException, ProtocolException {
        if (postponedFetches.size() > MOST_IN_ONE_GO) {
            throw new ProtocolException("too many fetches at once");
        }
        // Whatever is on its way already is older than what a fetch would find.
        Delivery delivery = writingBulk ? null : feed.fetch();
        if (delivery != null) {
            deliver(delivery);
        }
        if (writingBulk) {
            postponedFetches.add(request);
        } else {
            peer.reply(request);
        }
        schedulePush();
    }

    void close() {
        window = 0;
        feed.close();
    }

    /** May be called from any thread. */
    void schedulePush() {
        try {
            if (pushScheduled.compareAndSet(false, true)) {
                peer.loop().execute(this::push);
            }
        } catch (RejectedExecutionException stopping) {
            // The connection is closing, which gives back whatever was set aside for it.
        }
    }

    private void push() {
        pushScheduled.set(false);
        try {
            for (int left = MOST_IN_ONE_GO; left > 0; left--) {
                if (!mayPush()) {
                    stopWatching();
                    return;
                }
                Delivery delivery = feed.poll();
                watching = delivery == null;
                if (delivery == null) {
                    feed.watch();
                    return;
                }
                deliver(delivery);
            }
            schedulePush();
        } catch (BrokerException e) {
            peer.close();
        }
    }

    private boolean mayPush() {
        return untaken.size() < window
                && untakenBytes < Command.Credit.PREFETCH_BYTES
                && !writingBulk
                && peer.isKeepingUp();
    }

    private void deliver(Delivery delivery) {
        BrokerReceipt receipt = (BrokerReceipt) delivery.receipt();
        receipt.note(BrokerReceipt.Whereabouts.PREFETCHED);
        long id = newDeliveryId.getAsLong();
        holdings.receipts.put(id, receipt);
        untaken.add(new Untaken(id, receipt, delivery.message().size()));
        untakenBytes += delivery.message().size();
        Event event = new Event.Deliver(
                number, recalls, id, delivery.count(), receipt.message().isLogged(), delivery.message());
        writingBulk = !peer.send(event, this::bulkWritten);
    }

    private void bulkWritten() {
        writingBulk = false;
        while (!postponedFetches.isEmpty()) {
            peer.reply(postponedFetches.remove());
        }
        schedulePush();
    }

    private void noteTaken(long takenThrough) {
        while (!untaken.isEmpty() && untaken.element().id() <= takenThrough) {
            Untaken taken = untaken.remove();
            taken.receipt().note(BrokerReceipt.Whereabouts.TAKEN);
            untakenBytes -= taken.bytes();
        }
    }

    private void stopWatching() {
        if (watching) {
            watching = false;
            feed.stopWatching();
        }
    }
}
