package io.ferrymq.replication.raft;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.ratis.util.IOUtils;

/** Waits for Ratis, which leaves some replies open for long or for good unless it is watched. */
final class Replies {
    private static final long PAUSE_MILLIS = 10;

    /** Helps a late reply along, or throws to give it up. */
    interface Watch {
        void run() throws IOException;
    }

    private Replies() {}

    /** An interrupt does not end the wait, and stays set. */
    static <T> T await(Future<T> reply, Watch whileLate) throws IOException {
        while (true) {
            boolean interrupted = Thread.interrupted();
            try {
                return reply.get(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException e) {
                throw IOUtils.toIOException(e);
            } catch (InterruptedException | TimeoutException e) {
                interrupted |= e instanceof InterruptedException;
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
            whileLate.run();
        }
    }
}
