package io.ferrymq.jms.tcp;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Decides which thread reads a {@link Line}. It is the line's own, until others keep offering to; then each caller reads
 * its own reply and each consumer its own message, which spares it being woken by another thread. The monitor guards it.
 */
final class Readers {
    /** How long nobody may read, before the line's thread looks for heartbeats and for a lost connection. */
    private static final long LONGEST_GAP_MILLIS = 100;

    private static final int OFFERS_IN_A_ROW = 3;

    private final BooleanSupplier consumerWaits;

    /** The line's thread is the first to read. */
    private boolean taken = true;

    private boolean threadStandsBack;
    private int waitingCallers;
    /** Since the reading was last left to the line's thread. */
    private int offers;

    private boolean usedDuringGap;
    private boolean threadWanted;

    Readers(BooleanSupplier consumerWaits) {
        this.consumerWaits = consumerWaits;
    }

    /** Tells whether the caller must read for its answer, and then {@link #endReading}. If not, another thread will. */
    @SuppressWarnings("FutureReturnValueIgnored") // The count throws nothing.
    synchronized boolean beginReadingFor(CompletableFuture<?> answer) {
        if (offer()) {
            return true;
        }
        waitingCallers++;
        answer.whenComplete((result, failure) -> endWaiting());
        wakeThreadIfNeeded();
        return false;
    }

    /** Tells whether a consumer may read, and must then {@link #endReading}. If not, another thread will. */
    synchronized boolean beginReadingIfFree() {
        if (offer()) {
            return true;
        }
        wakeThreadIfNeeded();
        return false;
    }

    synchronized void endReading() {
        taken = false;
        wakeThreadIfNeeded();
    }

    /** Makes the line's thread read, for a consumer or to find that the line is lost. */
    synchronized void callThread() {
        offers = 0;
        threadWanted = threadStandsBack;
        wakeThreadIfNeeded();
    }

    /** Is called by the line's thread after each read, and returns when it should read on. */
    synchronized void standBackIfUnneeded() {
        if (offers < OFFERS_IN_A_ROW || isThreadNeeded()) {
            return;
        }
        taken = false;
        threadStandsBack = true;
        do {
            usedDuringGap = false;
            try {
                wait(LONGEST_GAP_MILLIS);
            } catch (InterruptedException e) {
                // Only the end of the line ends this thread.
            }
        } while (taken || (usedDuringGap && !isThreadNeeded()));
        if (!usedDuringGap && !isThreadNeeded()) {
            // The others have left, and a pause after each read would hold up whatever is still on its way to them.
            offers = 0;
        }
        taken = true;
        threadStandsBack = false;
        threadWanted = false;
    }

    private boolean offer() {
        if (isVirtualThread()) {
            return false;
        }
        offers = Math.min(offers + 1, OFFERS_IN_A_ROW);
        if (taken) {
            return false;
        }
        taken = true;
        usedDuringGap = true;
        return true;
    }

    private synchronized void endWaiting() {
        waitingCallers--;
    }

    private boolean isThreadNeeded() {
        return threadWanted || waitingCallers > 0 || consumerWaits.getAsBoolean();
    }

    private void wakeThreadIfNeeded() {
        if (!taken && isThreadNeeded()) {
            notifyAll();
        }
    }

    /** Interrupting one of those while it reads would close the socket. */
    private static boolean isVirtualThread() {
        return Thread.currentThread().getClass().getName().endsWith("VirtualThread");
    }
}
