package io.ferrymq.protocol.support;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A log for one kind of event that may come in thousands. It writes ten lines a minute, and the rest only at the level
 * {@code DEBUG}. The monitor guards the counts.
 */
public final class RationedLog {
    private static final int LINES_A_MINUTE = 10;
    private static final long MINUTE_MILLIS = 60_000;

    private final Logger log;
    private final LongSupplier clock;
    private long minuteBegan;
    private int written;
    private long leftOut;

    public RationedLog(Class<?> source) {
        this(System.getLogger(source.getName()), System::currentTimeMillis);
    }

    RationedLog(Logger log, LongSupplier clock) {
        this.log = log;
        this.clock = clock;
    }

    public void log(Level level, Supplier<String> line) {
        log(level, line, null);
    }

    public void log(Level level, Supplier<String> line, @Nullable Throwable cause) {
        String remark = level == Level.DEBUG ? null : takeRation();
        if (remark == null) {
            log.log(Level.DEBUG, line, cause);
        } else {
            log.log(level, () -> line.get() + remark, cause);
        }
    }

    /** Returns what to add to the line, or null if it is one too many. */
    private synchronized @Nullable String takeRation() {
        long now = clock.getAsLong();
        if (written == 0 || now < minuteBegan || now >= minuteBegan + MINUTE_MILLIS) {
            minuteBegan = now;
            written = 0;
        }
        if (written == LINES_A_MINUTE) {
            leftOut++;
            return null;
        }
        long unreported = leftOut;
        leftOut = 0;
        if (++written == LINES_A_MINUTE) {
            return " (More like this are left out for up to a minute.)";
        }
        return unreported == 0 ? "" : " (" + unreported + " like this were left out.)";
    }
}
