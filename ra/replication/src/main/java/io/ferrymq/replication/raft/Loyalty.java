package io.ferrymq.replication.raft;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;

/**
 * The promise that a leader's lease rests on: a node that has just accepted an append votes for nobody, unless the leader
 * has named a successor. Ratis keeps it only in the poll before an election, and forgets it at a restart. Thread-safe.
 */
final class Loyalty {
    private static final long NANOS = TimeUnit.MILLISECONDS.toNanos(RaftSettings.LOYALTY_MILLIS);

    /** How long a leader relies on the promise. It leaves a tenth for clocks that run at different rates. */
    static final long LEASE_NANOS = NANOS * 9 / 10;

    /** The node may have accepted an append just before this start. */
    private volatile long renewed = System.nanoTime();

    private volatile long termAsSuccessor = Consensus.NO_TERM;

    void renew() {
        renewed = System.nanoTime();
    }

    void checkFreeToVote() throws IOException {
        if (System.nanoTime() - renewed < NANOS) {
            throw new IOException("this node has just heard from its leader");
        }
    }

    /** The leader of this term has given up its lease for good, and asks this node to stand. */
    void noteSuccession(long term) {
        termAsSuccessor = term + 1;
    }

    boolean isAsSuccessor(RequestVoteRequestProto own) {
        return !own.getPreVote() && own.getCandidateTerm() == termAsSuccessor;
    }
}
