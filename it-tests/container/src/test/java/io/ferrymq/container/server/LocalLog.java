package io.ferrymq.container.server;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Collects what a server in this JVM logs, until it is closed. Thread-safe. */
final class LocalLog extends Handler implements ServerLog {
    private final Queue<LogRecord> entries = new ConcurrentLinkedQueue<>();

    LocalLog() {
        Logger.getLogger("").addHandler(this);
    }

    @Override
    public List<String> fromFerry(Level least) {
        return entries.stream()
                .filter(entry -> String.valueOf(entry.getLoggerName()).startsWith("io.ferrymq"))
                .filter(entry -> entry.getLevel().intValue() >= least.intValue())
                .map(LogRecord::getMessage)
                .toList();
    }

    /** Returns the exceptions that were logged as severe, and their causes, one on a line. */
    String failures() {
        return entries.stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .flatMap(entry -> Stream.iterate(entry.getThrown(), Objects::nonNull, Throwable::getCause))
                .map(Throwable::toString)
                .distinct()
                .collect(joining("\n"));
    }

    @Override
    public void publish(LogRecord entry) {
        entries.add(entry);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        Logger.getLogger("").removeHandler(this);
    }
}
