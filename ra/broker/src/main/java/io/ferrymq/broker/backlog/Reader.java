package io.ferrymq.broker.backlog;

import io.ferrymq.broker.selector.Selector;
import io.ferrymq.protocol.link.Ordering;
import org.jspecify.annotations.Nullable;

/** One consumer of a backlog. Owned by that backlog's {@link Dispatcher}. */
public final class Reader {
    final Selector selector;
    final Ordering ordering;
    final Object connection;
    final Runnable onReady;
    /** Null for as long as the reader has taken the first message every time. */
    @Nullable
    Cursor cursor;

    boolean detached;

    /** The message that ended this reader's wait, until it comes to take it. */
    @Nullable
    QueuedMessage setAside;

    int burst = 1;
    int upsetsSeen;
    boolean searchUnfinished;

    /**
     * @param connection the same object for all readers of one link
     * @param onReady runs outside the turn that ends its wait
     */
    public Reader(Selector selector, Ordering ordering, Object connection, Runnable onReady) {
        this.selector = selector;
        this.ordering = ordering;
        this.connection = connection;
        this.onReady = onReady;
        cursor = selector.selectsAll() ? null : new Cursor();
    }

    /** Tells whether the last search used up its turn, so that finding nothing means nothing yet. */
    public boolean isSearchUnfinished() {
        return searchUnfinished;
    }
}
