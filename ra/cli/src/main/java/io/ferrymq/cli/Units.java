package io.ferrymq.cli;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Says amounts as people do. */
final class Units {
    private static final List<String> SIZES = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private Units() {}

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    static String messages(long number) {
        return count(number, "message");
    }

    static String bytes(long bytes) {
        int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(bytes, 1))) / 10;
        return unit == 0 ? bytes + "B" : decimal((double) bytes / (1L << (10 * unit))) + SIZES.get(unit);
    }

    static String decimal(double number) {
        long tenths = Math.round(number * 10);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : tenths / 10 + "." + tenths % 10;
    }

    /** Gives the two largest units, as in {@code 3h20m}. */
    static String time(long millis) {
        Duration time = Duration.ofMillis(millis);
        if (time.toDays() > 0) {
            return time.toDays() + "d" + time.toHoursPart() + "h";
        }
        if (time.toHours() > 0) {
            return time.toHours() + "h" + time.toMinutesPart() + "m";
        }
        return (time.toMinutes() > 0 ? time.toMinutes() + "m" : "") + Math.max(time.toSecondsPart(), 0) + "s";
    }

    /** Returns null for zero, which stands for none. */
    static @Nullable String moment(long epochMillis) {
        return epochMillis == 0
                ? null
                : Instant.ofEpochMilli(epochMillis)
                        .truncatedTo(ChronoUnit.SECONDS)
                        .toString();
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
