package io.ferrymq.replication;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.replication.raft.Member;
import io.ferrymq.replication.raft.RaftEvents;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What other threads tell a node's {@link Steward}. Thread-safe, and nothing here waits but {@link #awaitNews}. */
final class Signals implements RaftEvents {
    /** Work of a node's own threads. */
    interface Task {
        void run() throws IOException, BrokerException;
    }

    private static final Logger LOG = System.getLogger(Signals.class.getName());

    private final Path directory;
    private final Semaphore news = new Semaphore(0);
    private final Consumer<BrokerException> onFailure;
    private final AtomicBoolean failed = new AtomicBoolean();
    private final AtomicReference<@Nullable Member> successor = new AtomicReference<>();
    private volatile Runnable onDeposed = () -> {};

    Signals(Path directory, Consumer<BrokerException> onFailure) {
        this.onFailure = onFailure;
        this.directory = directory;
    }

    @Override
    public void changed() {
        news.release();
    }

    @Override
    public void deposed() {
        onDeposed.run();
        changed();
    }

    @Override
    public void failed(IOException cause) {
        stop(new BrokerException(
                BrokerException.Reason.UNAVAILABLE,
                "This node has stopped, to protect its data: " + cause.getMessage() + ". Mend the cause, or empty "
                        + directory + " but for the users file, and start it again.",
                cause));
    }

    void stop(BrokerException cause) {
        if (failed.compareAndSet(false, true)) {
            onFailure.accept(cause);
        }
        deposed();
    }

    void stopIfItFails(Task task) {
        try {
            task.run();
        } catch (IOException e) {
            failed(e);
        } catch (BrokerException e) {
            stop(e);
        } catch (SettingException e) {
            stop(new BrokerException(BrokerException.Reason.UNAVAILABLE, String.valueOf(e.getMessage()), e));
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "This node has failed. Report this as a fault in Ferry.", e);
            stop(new BrokerException(BrokerException.Reason.UNAVAILABLE, "This node has failed: " + e, e));
        }
    }

    boolean hasFailed() {
        return failed.get();
    }

    void onDeposed(Runnable listener) {
        onDeposed = listener;
    }

    void askForHandOver(Member to) {
        successor.set(to);
        changed();
    }

    Optional<Member> takeSuccessor() {
        return Optional.ofNullable(successor.getAndSet(null));
    }

    void awaitNews(long mostMillis) throws InterruptedException {
        if (news.tryAcquire(mostMillis, TimeUnit.MILLISECONDS)) {
            news.drainPermits();
        }
    }
}
