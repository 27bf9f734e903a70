package io.ferrymq.cli.terminal;

import io.ferrymq.protocol.support.Text;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Says on standard error how long work is getting on; short work says nothing. A terminal gets one line that is
 * rewritten and then wiped, and a log gets a new one now and then. Owned by the command's thread.
 */
public final class Progress implements AutoCloseable {
    private static final long SILENT_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long REWRITE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long LOG_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Terminal terminal;
    private long dueAt = System.nanoTime() + SILENT_NANOS;
    private int shownCharacters;

    public Progress(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Is cheap enough to call for every step. */
    public void report(Supplier<String> state) {
        long now = System.nanoTime();
        if (now - dueAt < 0) {
            return;
        }
        String line = Text.visible(state.get());
        if (terminal.isInteractive()) {
            rewrite(line);
        } else {
            terminal.err().println(line);
        }
        dueAt = now + (terminal.isInteractive() ? REWRITE_NANOS : LOG_NANOS);
    }

    /** Reports as in "Read 10 of 40 (25%)". */
    public void report(String deed, long done, long total) {
        long whole = Math.max(Math.max(total, done), 1);
        report(() -> deed + " " + done + " of " + whole + " (" + 100 * done / whole + "%)");
    }

    @Override
    public void close() {
        if (shownCharacters > 0) {
            rewrite("");
        }
    }

    private void rewrite(String line) {
        terminal.err().print("\r" + " ".repeat(shownCharacters) + "\r" + line);
        terminal.err().flush();
        shownCharacters = line.length();
    }
}
