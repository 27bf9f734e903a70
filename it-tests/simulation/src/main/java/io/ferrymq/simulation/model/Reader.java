package io.ferrymq.simulation.model;

import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import org.jspecify.annotations.Nullable;

/** One consumer of a backlog. */
public final class Reader {
    final Backlog backlog;
    final FeedRequest request;
    final Filter filter;
    final long connection;

    /** While this is set, the broker may have put one message aside for it. */
    public boolean woken;

    boolean closed;

    Reader(Backlog backlog, FeedRequest request, Filter filter, long connection) {
        this.backlog = backlog;
        this.request = request;
        this.filter = filter;
        this.connection = connection;
    }

    boolean isStrict() {
        return request.ordering() == Ordering.STRICT;
    }

    /** Tells whether this reader may have more of a group while the other holds some. */
    boolean mayJoin(@Nullable Reader holder) {
        return holder != null
                && request.ordering() != Ordering.PARALLEL
                && (holder == this || (holder.closed && holder.connection == connection));
    }

    @Override
    public String toString() {
        return "a " + request.ordering() + " consumer of " + backlog + " on connection " + connection
                + (filter == Filter.ALL ? "" : " with " + filter.selector);
    }
}
