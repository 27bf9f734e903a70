package io.ferrymq.broker.backlog;

import io.ferrymq.broker.selector.Selector;
import org.jspecify.annotations.Nullable;

/** One consumer of a backlog. Owned by that {@link Backlog}. */
public final class Reader {
    final Selector selector;
    final boolean ordered;
    final Runnable onReady;
    /** Null without a selector: such a reader always takes the first message. */
    final @Nullable Cursor cursor;

    /** The message that ended this reader's wait, until it comes to take it. */
    @Nullable
    QueuedMessage setAside;

    int upsetsSeen;
    boolean searchUnfinished;

    /**
     * @param ordered whether it gets nothing while a message that it selects is being retried
     * @param onReady runs outside the turn that ends its wait
     */
    public Reader(Selector selector, boolean ordered, Runnable onReady) {
        this.selector = selector;
        this.ordered = ordered;
        this.onReady = onReady;
        cursor = selector.selectsAll() ? null : new Cursor();
    }

    /** Tells whether the last search used up its turn, so that finding nothing means nothing yet. */
    public boolean isSearchUnfinished() {
        return searchUnfinished;
    }
}
