package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A feed with prefetch, which outlives its lines. Messages that the consumer does not take promptly go back to the
 * broker, so that none waits behind a slow consumer while another is idle. The monitor guards it, and nothing blocks
 * under the monitor.
 */
final class RemoteFeed implements Feed {
    private static final long LONGEST_UNTAKEN_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Only the broker can end a lingering early, so this bounds how late an interrupt is noticed. */
    private static final long LONGEST_LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** A consumer with no larger window takes so long over each message that its credit can wait for the next write. */
    private static final int UNHURRIED_WINDOW = 2;

    private record Prefetched(Event.Deliver delivery, long arrivedAt) {}

    final int id;
    final FeedRequest request;

    private final Reconnector reconnector;
    private final Holdings holdings;
    private final Runnable onReady;
    private final Deque<Prefetched> atHand = new ArrayDeque<>();
    private final Appetite appetite = new Appetite();
    private @Nullable Line line;
    private int recalls;
    private long takenThrough;
    /** Whether the broker has been asked for messages since the last recall, so that some may be on their way. */
    private boolean asked;

    /** Whether this feed has yet to flush its last credit. If another's write has carried it, that flush costs little. */
    private boolean creditUnflushed;

    private boolean watching;
    private boolean closed;
    /** Whether the consumer has been woken, and has yet to come for its message. */
    private boolean woken;
    /** A consumer that comes only after its message has gone back would never get one by waiting, so its polls fetch. */
    private volatile boolean comesLate;

    RemoteFeed(Reconnector reconnector, Holdings holdings, int id, FeedRequest request, Runnable onReady) {
        this.reconnector = reconnector;
        this.holdings = holdings;
        this.id = id;
        this.request = request;
        this.onReady = onReady;
    }

    @Override
    public @Nullable Delivery poll() throws BrokerException {
        Delivery delivery = comesLate ? fetch() : takeIfUsable();
        if (delivery == null) {
            comesLate = false;
        }
        return delivery;
    }

    /** While the link is reconnecting there is no broker to have a message, so this does not wait for one. */
    @Override
    public @Nullable Delivery fetch() throws BrokerException {
        Delivery delivery = takeIfUsable();
        while (delivery == null) {
            Line current;
            int recallsBefore;
            synchronized (this) {
                setWatching(false);
                current = closed ? null : line;
                recallsBefore = recalls;
                asked = true;
            }
            if (current == null || !current.callUnlessLost(new Command.Fetch(id))) {
                return takeIfUsable();
            }
            delivery = take();
            if (delivery == null && endCreditUnlessRecalledSince(recallsBefore)) {
                return null;
            }
        }
        return delivery;
    }

    @Override
    public void watch() throws BrokerException {
        watchInPerson();
        Line current = lineIfWatching();
        if (current != null) {
            current.inlet.callThread();
        }
    }

    @Override
    public void watchInPerson() throws BrokerException {
        reconnector.checkNotFailed();
        boolean ready;
        Line toFlush;
        synchronized (this) {
            // What came on a lost line can no longer be taken.
            ready = !atHand.isEmpty() && line != null && !line.isLost();
            woken |= ready;
            setWatching(!ready && !closed);
            toFlush = watching ? demand() : null;
        }
        if (ready) {
            onReady.run();
        } else if (toFlush != null) {
            toFlush.outlet.flush();
        }
    }

    @Override
    public void linger(long timeoutNanos) {
        Line current = lineIfWatching();
        if (current != null) {
            current.outlet.flushWhatIsWanted();
            current.inlet.readUntil(() -> lineIfWatching() == null, Math.min(timeoutNanos, LONGEST_LINGER_NANOS));
        }
    }

    @Override
    public void stopWatching() {
        synchronized (this) {
            setWatching(false);
        }
        recallNow();
    }

    @Override
    public void close() {
        Line current;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            setWatching(false);
            recall();
            current = line;
        }
        holdings.closeFeed(this, current);
    }

    /** Carries on from nothing, on a line where the feed has just been opened. Returns false if it has closed meanwhile. */
    synchronized boolean moveTo(Line next) {
        line = next;
        recalls = 0;
        asked = false;
        takenThrough = 0;
        atHand.clear();
        appetite.reset();
        if (watching) {
            next.inlet.callThread();
            demand();
        }
        return !closed;
    }

    synchronized boolean isOn(Line other) {
        return line == other;
    }

    void delivered(Line from, Event.Deliver delivery) {
        synchronized (this) {
            if (closed || from != line || delivery.recalls() != recalls) {
                return;
            }
            asked = true;
            atHand.add(new Prefetched(delivery, System.nanoTime()));
            from.outlet.requestTick();
            if (!watching) {
                return;
            }
            setWatching(false);
            woken = true;
        }
        onReady.run();
    }

    /** Wakes the consumer, so that it finds out that the link has failed. */
    void wake() {
        onReady.run();
    }

    /** Gives back what is at hand or lies unread in the socket, so that a browser sees it. */
    synchronized void giveBack() {
        if (!watching) {
            recall();
        }
    }

    synchronized void giveBackIfUntaken() {
        Prefetched oldest = atHand.peek();
        if (oldest != null && System.nanoTime() - oldest.arrivedAt() > LONGEST_UNTAKEN_NANOS) {
            if (woken) {
                comesLate = true;
            }
            recall();
        } else if (oldest != null && line != null) {
            line.outlet.requestTick();
        }
    }

    /** Empties the pipeline, so that what the broker is about to take back comes again before anything later. */
    void recallNow() {
        Line current;
        synchronized (this) {
            recall();
            current = line;
        }
        if (current != null) {
            current.outlet.flushInBackground();
        }
    }

    /** Asks again for what {@link #recallNow} gave back, if the consumer is waiting. */
    void resume() {
        Line toFlush;
        synchronized (this) {
            toFlush = watching ? demand() : null;
        }
        if (toFlush != null) {
            toFlush.outlet.flush();
        }
    }

    private synchronized @Nullable Line lineIfWatching() {
        return watching ? line : null;
    }

    private void setWatching(boolean now) {
        if (now != watching) {
            watching = now;
            holdings.watchers.addAndGet(now ? 1 : -1);
        }
    }

    private void recall() {
        if (line != null && asked) {
            asked = false;
            line.note(new Command.Recall(id, takenThrough));
            recalls++;
            atHand.clear();
            appetite.reset();
        }
    }

    /** Returns the line to flush, if a credit must go out. */
    private @Nullable Line demand() {
        if (line != null && appetite.demand()) {
            asked = true;
            postCredit(line);
        }
        Line toFlush = creditUnflushed ? line : null;
        creditUnflushed = false;
        return toFlush;
    }

    private void postCredit(Line on) {
        on.note(new Command.Credit(id, takenThrough, appetite.window()));
        creditUnflushed = true;
    }

    private synchronized boolean endCreditUnlessRecalledSince(int recallsBefore) {
        boolean undisturbed = recalls == recallsBefore && atHand.isEmpty();
        if (undisturbed) {
            recall();
        }
        return undisturbed;
    }

    private @Nullable Delivery takeIfUsable() throws BrokerException {
        Delivery delivery = take();
        if (delivery == null) {
            reconnector.checkNotFailed();
        }
        return delivery;
    }

    private @Nullable Delivery take() {
        Line current;
        Event.Deliver next;
        boolean wantsMore;
        synchronized (this) {
            current = line;
            woken = false;
            if (atHand.isEmpty() || current == null || current.isLost()) {
                return null;
            }
            next = atHand.remove().delivery();
            takenThrough = next.id();
            if (appetite.took(next.message().size(), current.roundTripNanos())) {
                postCredit(current);
            }
            wantsMore = creditUnflushed && appetite.window() > UNHURRIED_WINDOW;
            creditUnflushed &= !wantsMore;
        }
        if (wantsMore) {
            current.outlet.flush();
        }
        return new Delivery(next.message(), next.count(), new RemoteReceipt(current, this, next));
    }
}
