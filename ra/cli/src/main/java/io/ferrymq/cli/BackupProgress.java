package io.ferrymq.cli;

import io.ferrymq.broker.backup.Backups;
import io.ferrymq.cli.terminal.Progress;
import io.ferrymq.cli.terminal.Terminal;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Shows how a backup or restore is getting on, and lets Ctrl-C end it tidily: the work is failed at its next step, and
 * the process waits until it has taken away what it began. Owned by the command's thread.
 */
final class BackupProgress implements Backups.Listener, AutoCloseable {
    private static final int MOST_SECONDS_TO_TIDY_UP = 10;

    private final Progress progress;
    private final Thread hook = new Thread(this::stopAndWait, "ferry-stop");
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean stopping;

    BackupProgress(Terminal terminal) {
        progress = new Progress(terminal);
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void progress(String stage, long bytes, long totalBytes) {
        if (stopping) {
            throw new CommandFailure(Exit.FAILED, "Stopped.");
        }
        // A pipe has no size.
        progress.report(
                () -> stage + ": " + Units.bytes(bytes) + (totalBytes == 0 ? "" : " of " + Units.bytes(totalBytes)));
    }

    @Override
    public void close() {
        progress.close();
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook has run, or is about to, and waits no longer.
        }
    }

    private void stopAndWait() {
        stopping = true;
        try {
            closed.await(MOST_SECONDS_TO_TIDY_UP, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
