package io.ferrymq.broker.backlog;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.store.table.LongTable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One {@code JMSXGroupID} of a backlog, while some of its messages are away or readers have passed some over. Those stay
 * in the lanes, and a reader is led back to them one by one when the group opens to it. Owned by {@link Groups}.
 */
final class Group {
    private final LongTable<Void> passedOver = new LongTable<>(0);

    /** For each reader with messages to come back to, a rank that none of them comes before. */
    private final Map<Reader, Long> resumeAt = new HashMap<>(2);

    /** Counts those with a consumer, in a prepared branch, or waiting for a retry. */
    private int away;

    /** Who may take more while some are away. */
    private @Nullable Reader holder;

    boolean isIdle() {
        return away == 0 && resumeAt.isEmpty();
    }

    /** Tells whether the reader may have this message, which its cursor has come to. If not, it will come to it again. */
    boolean admits(Reader reader, Place place) {
        long rank = place.rank();
        if (!isOpenTo(reader)) {
            passedOver.insert(rank);
            resumeAt.merge(reader, rank, Math::min);
            return false;
        }
        Long resume = resumeAt.get(reader);
        if (resume != null && resume <= rank) {
            resumeAt.put(reader, rank + 1);
            if (!leadBack(reader, rank + 1)) {
                resumeAt.remove(reader);
            }
        }
        return true;
    }

    /** Notes that the message is away, and who may have the next meanwhile. */
    void hold(QueuedMessage message, @Nullable Reader nextFor) {
        if (!message.holdsGroup) {
            message.holdsGroup = true;
            away++;
            forget(message);
        }
        holder = nextFor;
    }

    /** Notes that the message has come back, or has ended. */
    void release(QueuedMessage message) {
        if (message.holdsGroup) {
            message.holdsGroup = false;
            away--;
        }
        forget(message);
        leadReadersBack();
    }

    void noteDetached(Reader reader) {
        resumeAt.remove(reader);
        leadReadersBack();
    }

    /** A session may close its consumer and make another before it commits, and must not then wait for itself. */
    @SuppressWarnings("ReferenceEquality") // Connections have nothing but their identity.
    private boolean isOpenTo(Reader reader) {
        if (away == 0) {
            return true;
        }
        return holder != null
                && reader.ordering != Ordering.PARALLEL
                && (holder == reader || (holder.detached && holder.connection == reader.connection));
    }

    private void leadReadersBack() {
        resumeAt.entrySet()
                .removeIf(resume -> isOpenTo(resume.getKey()) && !leadBack(resume.getKey(), resume.getValue()));
    }

    /** Returns false if there is nothing from this rank on. */
    private boolean leadBack(Reader reader, long rank) {
        boolean found = passedOver.seekAfter(rank - 1);
        if (found) {
            requireNonNull(reader.cursor).tip(Place.ofRank(passedOver.key()));
        }
        return found;
    }

    private void forget(QueuedMessage message) {
        if (passedOver.seek(Place.of(message).rank())) {
            passedOver.remove();
        }
    }
}
