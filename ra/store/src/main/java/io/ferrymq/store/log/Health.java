package io.ferrymq.store.log;

import io.ferrymq.store.Scheduler;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Remembers the store's first failure. After a failed sync the kernel may have dropped data and still report success
 * later, so a store that has failed stays failed.
 */
final class Health {
    private final Scheduler scheduler;
    private final CompletableFuture<IOException> failure = new CompletableFuture<>();
    private volatile boolean closed;

    Health(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The listener has nobody to report to.
    void onFailure(Consumer<IOException> listener) {
        failure.thenAccept(cause -> {
            if (!closed) {
                scheduler.schedule(() -> listener.accept(cause), 0);
            }
        });
    }

    /** A read that the closing of the files cuts short says nothing about the disk, so nobody is told of it. */
    void noteClosing() {
        closed = true;
    }

    boolean hasFailed() {
        return failure.isDone();
    }

    void check() throws IOException {
        if (hasFailed()) {
            throw new IOException(failure.join().getMessage(), failure.join());
        }
    }

    /** Records the failure, and returns it for throwing. */
    IOException fail(Throwable cause) {
        IOException exception = cause instanceof IOException io ? io : new IOException(cause);
        failure.complete(exception);
        return exception;
    }
}
