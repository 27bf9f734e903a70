package io.ferrymq.server.port;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Bounds what all of a broker's connections hold of large messages that are still on their way. When it is spent, one
 * connection at a time may overdraw it and the others wait, since otherwise each could wait for the rest with half a
 * message. The monitor guards it and its shares.
 */
public final class FragmentBudget {
    private final long mostBytes;
    private final Set<Share> waiting = new LinkedHashSet<>();
    private long bytesHeld;
    private @Nullable Share overdrawing;

    public FragmentBudget(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** One connection's part. */
    public final class Share {
        private final Runnable onRoom;
        private long bytes;

        /** The callback runs on any thread, and must not block. */
        public Share(Runnable onRoom) {
            this.onRoom = onRoom;
        }

        /** Tells whether another fragment may be taken in. If not, the callback runs when it is worth asking again. */
        public boolean mayGrow() {
            synchronized (FragmentBudget.this) {
                if (bytesHeld < mostBytes) {
                    return true;
                }
                if (overdrawing == null) {
                    overdrawing = this;
                } else if (overdrawing != this) {
                    waiting.add(this);
                }
                return overdrawing == this;
            }
        }

        /** Tells whether any connection waits for room. */
        public boolean isAwaited() {
            synchronized (FragmentBudget.this) {
                return !waiting.isEmpty();
            }
        }

        public void holds(long newBytes) {
            synchronized (FragmentBudget.this) {
                bytesHeld += newBytes - bytes;
                bytes = newBytes;
                if (bytesHeld < mostBytes) {
                    overdrawing = null;
                    wake(List.copyOf(waiting));
                } else if (overdrawing == this && bytes == 0) {
                    overdrawing = waiting.stream().findFirst().orElse(null);
                    wake(overdrawing == null ? List.of() : List.of(overdrawing));
                }
            }
        }

        public void close() {
            synchronized (FragmentBudget.this) {
                waiting.remove(this);
                holds(0);
            }
        }
    }

    private void wake(List<Share> shares) {
        for (Share share : shares) {
            waiting.remove(share);
            share.onRoom.run();
        }
    }
}
