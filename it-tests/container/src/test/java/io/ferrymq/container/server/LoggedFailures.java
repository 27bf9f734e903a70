package io.ferrymq.container.server;

import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects the messages of the exceptions that a server in this JVM logs as severe, until it is closed. Thread-safe. */
final class LoggedFailures extends Handler implements AutoCloseable {
    private final Set<String> messages = new CopyOnWriteArraySet<>();

    LoggedFailures() {
        Logger.getLogger("").addHandler(this);
    }

    @Override
    public void publish(LogRecord entry) {
        if (entry.getLevel().equals(Level.SEVERE)) {
            for (Throwable failure = entry.getThrown(); failure != null; failure = failure.getCause()) {
                messages.add(failure.toString());
            }
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        Logger.getLogger("").removeHandler(this);
    }

    @Override
    public String toString() {
        return String.join("\n", messages);
    }
}
