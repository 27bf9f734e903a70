package io.ferrymq.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;

class LogLinesTest {
    @Test
    void aRecordIsOneLineAndThenItsException() {
        LogRecord record = new LogRecord(Level.WARNING, "Cannot read {0}");
        record.setParameters(new Object[] {"100%s"});
        record.setInstant(LocalDateTime.of(2027, 1, 2, 13, 4)
                .atZone(ZoneId.systemDefault())
                .toInstant());
        record.setThrown(new IOException("Input/output error"));

        assertThat(new LogLines().format(record).lines())
                .startsWith("2027-01-02 13:04:00 WARNING Cannot read 100%s", "java.io.IOException: Input/output error");
    }
}
