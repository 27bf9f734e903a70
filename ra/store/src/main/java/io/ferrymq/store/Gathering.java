package io.ferrymq.store;

/**
 * Decides whether a sync should wait for callers who are on their way back. If it never does, callers who come again as
 * soon as they are answered fall into two groups that take turns, and each waits for the other's sync as well as its own.
 *
 * <p>It waits only for as many as were there when the last sync ended, and only until a few syncs would have
 * passed since. If they often fail to come, it gives up for a while. Guarded by its owner, who also supplies the time.
 */
public final class Gathering {
    /** A wait that pays earns one. */
    private static final int MOST_CREDIT = 16;

    private static final int COST_OF_WAITING_IN_VAIN = 4;
    private static final int SHORTEST_REST = 16;
    private static final int LONGEST_REST = 4096;

    private final double patienceInSyncs;
    private long typicalNanos;
    private long lastSyncEnd;
    private int expected;
    private boolean waiting;
    private int credit;

    /** How many more syncs go without waiting. */
    private int rest;

    private int nextRest = SHORTEST_REST;

    public Gathering(double patienceInSyncs) {
        this.patienceInSyncs = patienceInSyncs;
    }

    /** Returns how long a sync has taken of late. */
    public long typicalNanos() {
        return typicalNanos;
    }

    /** Returns how much longer these callers should wait for more. After a zero, the sync must begin. */
    public long patienceNanos(int callers, long now) {
        long left = (long) (typicalNanos * patienceInSyncs) - (now - lastSyncEnd);
        if (callers < expected && left > 0 && rest == 0) {
            waiting = true;
            return left;
        }
        if (waiting) {
            waiting = false;
            account(left > 0);
        } else if (rest > 0) {
            rest--;
        }
        return 0;
    }

    /** The callers are those whom the sync served, and those who came meanwhile. */
    public void synced(int callers, long start, long end) {
        expected = callers;
        lastSyncEnd = end;
        // One stall must not make the next callers patient.
        long nanos = typicalNanos == 0 ? end - start : Math.min(end - start, 4 * typicalNanos);
        typicalNanos += (nanos - typicalNanos) / 8;
    }

    private void account(boolean paid) {
        credit = paid ? Math.min(credit + 1, MOST_CREDIT) : credit - COST_OF_WAITING_IN_VAIN;
        if (credit == MOST_CREDIT) {
            nextRest = SHORTEST_REST;
        } else if (credit < 0) {
            credit = 0;
            rest = nextRest;
            nextRest = Math.min(2 * nextRest, LONGEST_REST);
        }
    }
}
