package io.ferrymq.server.stomp;

import io.ferrymq.broker.BrokerFeed;
import io.ferrymq.broker.transaction.BrokerReceipt;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Envelope;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Pushes one feed's messages to the client, and holds them until they are acknowledged. It takes one message in each
 * task of the loop, so that a queue's subscribers take turns, unless its {@link Pace} earns it more.
 */
final class Subscription implements Source {
    /** Who acknowledges a message. */
    enum Mode {
        /** The broker, once the socket has taken it. */
        AUTO,
        /** The client, and with it all before it. */
        CLIENT,
        CLIENT_INDIVIDUAL
    }

    /** @param prefetch how many messages may be unacknowledged */
    record Terms(String key, @Nullable String id, Mode mode, int prefetch) {}

    private final Client client;
    private final MessageFrames frames;
    private final Terms terms;
    private final BrokerFeed feed;
    private final Pace pace = new Pace();
    private final AtomicBoolean pushScheduled = new AtomicBoolean();
    private final NavigableMap<Long, Held> unacknowledged = new TreeMap<>();

    /** What is to be acknowledged automatically with the outlet's present burst. */
    private List<Receipt> inBurst = new ArrayList<>();

    private long burst = -1;
    private int unwritten;
    /** The size of the message that there was no room for, which is not read again until there may be. */
    private int refusedBytes;

    private boolean started;
    private boolean stopped;
    private boolean watching;

    Subscription(Client client, MessageFrames frames, Terms terms, FeedRequest request) throws BrokerException {
        this.client = client;
        this.frames = frames;
        this.terms = terms;
        feed = client.served().openFeed(request, this::wake);
    }

    @Override
    public void start() {
        started = true;
        wake();
    }

    /** May be called from any thread. */
    @Override
    public void wake() {
        if (pushScheduled.compareAndSet(false, true)) {
            Tasks.later(client.channel(), this::push);
        }
    }

    @Override
    public void stop() {
        stopped = true;
        stopWatching();
    }

    @Override
    public void close() throws BrokerException {
        stop();
        giveBack(unacknowledged.values());
        unacknowledged.clear();
        feed.close();
    }

    @Nullable
    Held find(long number) {
        return unacknowledged.get(number);
    }

    /** Looks at the oldest first, which is nearly always the one. */
    @Nullable
    Held find(UUID messageId) {
        for (Held held : unacknowledged.values()) {
            if (held.messageId().equals(messageId)) {
                return held;
            }
        }
        return null;
    }

    /** Hands over the messages that an ACK or NACK of this one covers, which makes room for more. */
    List<Held> takeThrough(Held named) throws BrokerException {
        long from = terms.mode() == Mode.CLIENT ? 0 : named.number();
        Collection<Held> covered =
                unacknowledged.subMap(from, true, named.number(), true).values();
        List<Held> taken = new ArrayList<>(covered);
        covered.clear();
        if (unacknowledged.isEmpty()) {
            pace.allSettled();
        }
        if (!watching) {
            wake();
        } else if (unacknowledged.isEmpty()) {
            // A poll would take one message out of another subscriber's share.
            watch();
        }
        return taken;
    }

    /** Takes back a message whose acknowledgement was aborted. */
    void restore(Held held) throws BrokerException {
        if (stopped) {
            giveBack(List.of(held));
        } else {
            unacknowledged.put(held.number(), held);
        }
    }

    private void push() throws BrokerException {
        pushScheduled.set(false);
        if (!started || stopped) {
            return;
        }
        if (unacknowledged.size() + unwritten >= terms.prefetch()
                || !client.outlet().isKeepingUp()
                || !client.outlet().hasRoomFor(refusedBytes)) {
            stopWatching();
            return;
        }
        Delivery delivery = feed.poll();
        refusedBytes = 0;
        if (delivery == null) {
            watch();
        } else if (client.outlet().hasRoomFor(delivery.message().size())) {
            deliver(delivery);
            wake();
        } else {
            refusedBytes = delivery.message().size();
            stopWatching();
            client.link().putBack(delivery.receipt());
        }
    }

    private void deliver(Delivery delivery) {
        BrokerReceipt receipt = (BrokerReceipt) delivery.receipt();
        receipt.note(BrokerReceipt.Whereabouts.PREFETCHED);
        Envelope envelope = delivery.message().envelope();
        Head head = frames.begin(terms.id());
        if (terms.mode() == Mode.AUTO) {
            frames.send(head, envelope, delivery.message(), delivery.count());
            acknowledgeWhenWritten(receipt);
        } else {
            long number = frames.numberForAck(head, terms.key());
            frames.send(head, envelope, delivery.message(), delivery.count());
            unacknowledged.put(number, new Held(this, number, envelope.id(), receipt));
            pace.delivered();
        }
    }

    private void acknowledgeWhenWritten(Receipt receipt) {
        if (burst != client.outlet().burst()) {
            burst = client.outlet().burst();
            List<Receipt> receipts = new ArrayList<>();
            client.outlet().whenWritten(() -> acknowledge(receipts));
            inBurst = receipts;
        }
        inBurst.add(receipt);
        unwritten++;
    }

    private void acknowledge(List<Receipt> written) throws BrokerException {
        client.receipts().confirmLazily(client.link().commit(UnitOfWork.receiving(written)));
        // A fast reader of a long backlog would otherwise have the loop to itself.
        Tasks.afterOthers(client.channel(), () -> {
            boolean wasFull = unwritten >= terms.prefetch();
            unwritten -= written.size();
            if (wasFull) {
                wake();
            }
        });
    }

    private void giveBack(Collection<Held> messages) throws BrokerException {
        client.receipts().confirm(Held.giveBack(messages, client.link()), null);
    }

    private void watch() throws BrokerException {
        watching = true;
        feed.watch(Math.min(pace.share(), terms.prefetch()));
    }

    private void stopWatching() {
        if (watching) {
            watching = false;
            feed.stopWatching();
        }
    }
}
