package io.ferrymq.store.log;

import java.io.IOException;

/**
 * Syncs what nobody waits for, and seals the log when it falls idle, so that damage to its end can no longer pass for a
 * torn write. The seal is in the manifest, since one in the log would share a block, and so its fate, with that end.
 * Owned by its {@link Chore}, and by the closing thread once that has stopped.
 */
final class Sealer {
    private final Segments segments;
    private final GroupCommit commits;
    private long seenTicket;

    Sealer(Segments segments, GroupCommit commits) {
        this.segments = segments;
        this.commits = commits;
    }

    /** Takes one periodic look at the log, and tells whether another is needed. */
    boolean tick() throws IOException {
        // A busy log has synced this long ago, so looking costs it nothing.
        commits.sync(seenTicket);
        long ticket = commits.lastTicket();
        if (ticket == seenTicket) {
            seal();
            return false;
        }
        seenTicket = ticket;
        return true;
    }

    void seal() throws IOException {
        commits.sync(commits.lastTicket());
        segments.seal(commits.durableTicket());
    }
}
