package io.ferrymq.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Writes a log record as its time, level and message. The JDK's formatter could, but would delay a start by loading
 * locales and walking the stack.
 */
final class LogLines extends Formatter {
    private static final List<String> USERS_CHOICES = List.of(
            "java.util.logging.config.file",
            "java.util.logging.config.class",
            "java.util.logging.manager",
            "java.util.logging.SimpleFormatter.format");

    /** Does nothing if the user has set up logging. */
    static void install() {
        for (String property : USERS_CHOICES) {
            if (System.getProperty(property) != null) {
                return;
            }
        }
        for (Handler handler : Logger.getLogger("").getHandlers()) {
            handler.setFormatter(new LogLines());
        }
    }

    @Override
    public String format(LogRecord record) {
        LocalDateTime time = LocalDateTime.ofInstant(record.getInstant(), ZoneId.systemDefault());
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        out.print(time.toLocalDate() + " " + twoDigits(time.getHour()) + ":" + twoDigits(time.getMinute()) + ":"
                + twoDigits(time.getSecond()));
        out.println(" " + record.getLevel().getName() + " " + formatMessage(record));
        Throwable thrown = record.getThrown();
        if (thrown != null) {
            thrown.printStackTrace(out);
        }
        return text.toString();
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }
}
