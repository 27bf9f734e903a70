package io.ferrymq.ra.inbound;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.link.BrokerException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkAdapter;
import jakarta.resource.spi.work.WorkEvent;
import jakarta.resource.spi.work.WorkException;
import jakarta.resource.spi.work.WorkManager;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One hired session, which ends exactly once, however the server reports a refusal. */
final class SessionWork extends WorkAdapter implements Work {
    interface Body {
        void run() throws ResourceException, BrokerException;
    }

    private final Body body;
    private final Consumer<@Nullable Throwable> onEnd;
    private final AtomicBoolean claimed = new AtomicBoolean();

    /** @param onEnd is given what went wrong, or null */
    SessionWork(Body body, Consumer<@Nullable Throwable> onEnd) {
        this.body = body;
        this.onEnd = onEnd;
    }

    void submitTo(WorkManager manager) {
        try {
            manager.scheduleWork(this, WorkManager.INDEFINITE, null, this);
        } catch (WorkException | RuntimeException e) {
            refuse(e);
        }
    }

    @Override
    public void run() {
        if (!claimed.compareAndSet(false, true)) {
            return;
        }
        try {
            body.run();
        } catch (ResourceException | BrokerException | RuntimeException | Error e) {
            onEnd.accept(e);
            return;
        }
        onEnd.accept(null);
    }

    @Override
    public void workRejected(WorkEvent event) {
        refuse(requireNonNullElse(event.getException(), new WorkException("The server rejected the work.")));
    }

    @Override
    public void release() {
        // A session ends by itself within a second, and a bean cannot be told to hurry.
    }

    private void refuse(Exception cause) {
        if (claimed.compareAndSet(false, true)) {
            onEnd.accept(cause);
        }
    }
}
