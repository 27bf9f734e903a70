package io.ferrymq.store.log;

import io.ferrymq.store.Changes;
import java.io.IOException;

/**
 * Syncs what nobody waits for, and writes an empty batch when the log falls idle. That batch seals the one before it,
 * so that damage there can no longer pass for a torn write. Owned by its {@link Chore}, and by the closing thread once
 * that has stopped.
 */
final class Sealer {
    private final Catalog catalog;
    private final GroupCommit commits;
    private long seenTicket;

    Sealer(Catalog catalog, GroupCommit commits) {
        this.catalog = catalog;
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
        if (!commits.endsWithEmptyBatch()) {
            commits.sync(catalog.append(new Changes()));
        }
    }
}
