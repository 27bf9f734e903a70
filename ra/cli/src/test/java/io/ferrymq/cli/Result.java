package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.server.json.Json;
import java.util.List;

/** What one command printed, and how it ended. */
final class Result {
    final int exitCode;
    final byte[] bytes;
    final String err;

    Result(int exitCode, byte[] bytes, String err) {
        this.exitCode = exitCode;
        this.bytes = bytes;
        this.err = err;
    }

    /** Checks that it succeeded, and returns its output. */
    String out() {
        assertThat(exitCode).as(err).isZero();
        return printed();
    }

    String printed() {
        return new String(bytes, UTF_8);
    }

    /** Returns the lines with one space between their cells. */
    List<String> rows() {
        return out().lines().map(line -> line.strip().replaceAll(" +", " ")).toList();
    }

    <T> T json(Class<T> type) {
        return Json.read(out(), type);
    }

    void assertSaid(String... phrases) {
        assertThat(out()).contains(phrases);
    }

    void assertFailed(int expectedCode, String... phrases) {
        assertThat(err).startsWith("ferry: ").hasLineCount(1).contains(phrases);
        assertThat(exitCode).as(err).isEqualTo(expectedCode);
    }
}
