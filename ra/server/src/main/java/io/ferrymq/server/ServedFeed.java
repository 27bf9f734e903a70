package io.ferrymq.server;

import io.ferrymq.broker.BrokerFeed;
import io.ferrymq.broker.ServedLink;
import io.ferrymq.broker.transaction.BrokerReceipt;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.ProtocolException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;

/** Pushes one feed's messages to its client, as far as its credit goes. Owned by the event loop. */
final class ServedFeed {
    /** After this many, the loop's other connections get their turn. */
    private static final int MOST_IN_ONE_GO = 256;

    private static final int MOST_FETCHES = 256;

    private record Untaken(long id, BrokerReceipt receipt, int bytes) {}

    final int selectorCharacters;

    private final int number;
    private final ServedLink served;
    private final Peer peer;
    private final Registry.Account account;
    private final LongSupplier newDeliveryId;
    private final BrokerFeed feed;
    private final Deque<Untaken> untaken = new ArrayDeque<>();
    private final AtomicBoolean pushScheduled = new AtomicBoolean();
    /** Fetches that wait for more of the backlog to be searched, or for a large delivery to be written. */
    private final Deque<Long> fetches = new ArrayDeque<>(1);

    private long untakenBytes;
    private int window;
    private int recalls;
    private boolean watching;
    private boolean writingBulk;

    /** The size of the message that went back for lack of memory, which is likely to be the next again. */
    private int refusedBytes;

    ServedFeed(
            Command.OpenFeed open, ServedLink served, Peer peer, Registry.Account account, LongSupplier newDeliveryId)
            throws BrokerException {
        this.served = served;
        this.peer = peer;
        this.account = account;
        this.newDeliveryId = newDeliveryId;
        number = open.feed();
        selectorCharacters = open.request().selector().length();
        feed = served.openFeed(open.request(), this::schedulePush);
    }

    void credit(long takenThrough, int newWindow) {
        noteTaken(takenThrough);
        window = newWindow;
        schedulePush();
    }

    void recall(long takenThrough) throws BrokerException {
        noteTaken(takenThrough);
        recalls++;
        giveBack();
    }

    private void giveBack() throws BrokerException {
        window = 0;
        answerFetches();
        List<Receipt> unseen = new ArrayList<>();
        for (Untaken delivery : untaken) {
            account.receipts.remove(delivery.id());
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
        if (fetches.size() > MOST_FETCHES) {
            throw new ProtocolException("too many fetches at once");
        }
        fetches.add(request);
        serveFetch();
        schedulePush();
    }

    /** A fetch may have crossed the client's last recall, and what it found has not been seen. */
    void close() throws BrokerException {
        giveBack();
        feed.close();
    }

    /** May be called from any thread. */
    void schedulePush() {
        if (pushScheduled.compareAndSet(false, true)) {
            peer.later(this::push);
        }
    }

    /** Searches one slice of the backlog at most, so that the loop's other work goes on between slices. */
    private void serveFetch() throws BrokerException {
        if (writingBulk || peer.isBackedUp() || !peer.hasRoomFor(refusedBytes)) {
            return;
        }
        Delivery delivery = feed.poll();
        if (delivery != null && !deliverIfThereIsRoom(delivery)) {
            return;
        }
        if (!writingBulk && (delivery != null || !feed.isSearching())) {
            peer.reply(fetches.remove());
        }
        if (!fetches.isEmpty()) {
            schedulePush();
        }
    }

    private void answerFetches() {
        while (!fetches.isEmpty()) {
            peer.reply(fetches.remove());
        }
    }

    private void push() {
        pushScheduled.set(false);
        try {
            if (!fetches.isEmpty()) {
                serveFetch();
            }
            if (fetches.isEmpty()) {
                pushWhatCreditAllows();
            }
        } catch (BrokerException e) {
            if (e.reason() == BrokerException.Reason.LIMIT) {
                peer.closeBecauseOf(e);
            } else {
                peer.close();
            }
        }
    }

    private void pushWhatCreditAllows() throws BrokerException {
        for (int left = MOST_IN_ONE_GO; left > 0; left--) {
            if (!mayPush()) {
                stopWatching();
                return;
            }
            Delivery delivery = feed.poll();
            if (delivery == null) {
                watching = true;
                feed.watch(burst());
                return;
            }
            deliverIfThereIsRoom(delivery);
        }
        schedulePush();
    }

    /** One write and one wake-up serve a whole burst, which is no more than the consumer takes in a few milliseconds. */
    private int burst() {
        return Math.max(Math.min(window / 4, window - untaken.size()), 1);
    }

    private boolean mayPush() {
        return untaken.size() < window
                && untakenBytes < Command.Credit.PREFETCH_BYTES
                && !writingBulk
                && peer.isKeepingUp()
                && peer.hasRoomFor(refusedBytes);
    }

    private boolean deliverIfThereIsRoom(Delivery delivery) throws BrokerException {
        int bytes = delivery.message().size();
        if (!peer.hasRoomFor(bytes)) {
            refusedBytes = bytes;
            served.putBack(List.of(delivery.receipt()));
            return false;
        }
        refusedBytes = 0;
        deliver(delivery);
        return true;
    }

    private void deliver(Delivery delivery) {
        BrokerReceipt receipt = (BrokerReceipt) delivery.receipt();
        receipt.note(BrokerReceipt.Whereabouts.PREFETCHED);
        long id = newDeliveryId.getAsLong();
        account.receipts.put(id, receipt);
        untaken.add(new Untaken(id, receipt, delivery.message().size()));
        untakenBytes += delivery.message().size();
        Event event = new Event.Deliver(
                number,
                recalls,
                id,
                delivery.count(),
                receipt.message().isLogged(),
                receipt.isLastAttempt(),
                delivery.message());
        writingBulk = !peer.send(event, this::bulkWritten);
    }

    /** Nothing of this feed may overtake a large delivery, which is older than what a waiting fetch would find. */
    private void bulkWritten() {
        writingBulk = false;
        boolean recalled = untaken.isEmpty();
        if (!recalled) {
            answerFetches();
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
