package io.ferrymq.benchmark.wire;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** Commits in batches, if there is a transaction. Owned by the session's thread. */
public final class Commits {
    private static final int MESSAGES_PER_COMMIT = 100;

    @FunctionalInterface
    private interface Commit {
        void run() throws JMSException;
    }

    private final boolean transacted;
    private final Commit commit;
    private int uncommitted;

    public Commits(Session session) throws JMSException {
        transacted = session.getTransacted();
        commit = session::commit;
    }

    public Commits(JMSContext context) {
        transacted = context.getTransacted();
        commit = context::commit;
    }

    public void count() throws JMSException {
        if (transacted && ++uncommitted == MESSAGES_PER_COMMIT) {
            finish();
        }
    }

    public void finish() throws JMSException {
        if (uncommitted > 0) {
            commit.run();
            uncommitted = 0;
        }
    }
}
