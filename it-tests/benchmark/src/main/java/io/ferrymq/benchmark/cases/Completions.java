package io.ferrymq.benchmark.cases;

import jakarta.jms.CompletionListener;
import jakarta.jms.Message;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps a producer to a bounded number of sends that the broker has not confirmed. Safe for any thread. */
final class Completions implements CompletionListener {
    private static final int MOST_UNCONFIRMED = 1000;
    private static final int PATIENCE_SECONDS = 30;

    private final Semaphore room = new Semaphore(MOST_UNCONFIRMED);
    private volatile @Nullable Exception failure;

    void awaitRoom() throws InterruptedException {
        await(1);
    }

    void awaitAll() throws InterruptedException {
        await(MOST_UNCONFIRMED);
    }

    @Override
    public void onCompletion(Message message) {
        room.release();
    }

    @Override
    public void onException(Message message, Exception cause) {
        failure = cause;
        room.release();
    }

    private void await(int places) throws InterruptedException {
        if (!room.tryAcquire(places, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            throw new IllegalStateException("A send was not confirmed in " + PATIENCE_SECONDS + " s");
        }
        if (failure != null) {
            throw new IllegalStateException("An asynchronous send failed", failure);
        }
    }
}
