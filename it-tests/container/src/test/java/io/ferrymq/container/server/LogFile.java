package io.ferrymq.container.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The part of a server's log file that is written after this object is made. */
final class LogFile implements ServerLog {
    private final Path file;
    private final long start;
    private final Format format;

    /** How a server writes an entry. The pattern's three groups are the level, the logger and the message. */
    record Format(Pattern entry, Function<String, Level> levels) {}

    LogFile(Path file, Format format) {
        this.file = file;
        this.start = file.toFile().length();
        this.format = format;
    }

    String text() {
        if (!Files.exists(file)) {
            return "";
        }
        try (InputStream log = Files.newInputStream(file)) {
            log.skipNBytes(start);
            return new String(log.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<String> fromFerry(Level least) {
        return format.entry()
                .matcher(text())
                .results()
                .filter(entry -> entry.group(2).startsWith("io.ferrymq"))
                .filter(entry -> levelOf(entry).intValue() >= least.intValue())
                .map(entry -> entry.group(3))
                .toList();
    }

    private Level levelOf(MatchResult entry) {
        return format.levels().apply(entry.group(1));
    }

    @Override
    public void close() {}
}
