package io.ferrymq.benchmark;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;

/** The {@code benchmark.*} system properties, whose defaults are in this module's POM. */
public final class Options {
    private static final String PREFIX = "benchmark.";
    private static final String PRELOAD = "preload";

    private final Properties properties;

    public Options(Properties properties) {
        this.properties = properties;
    }

    int runs() {
        return count("runs");
    }

    public Duration warmUp() {
        return seconds("warmUpSeconds");
    }

    public Duration measuringTime() {
        return seconds("measureSeconds");
    }

    /** For the suites with many rows. */
    public Duration briefMeasuringTime() {
        return measuringTime().dividedBy(3);
    }

    /** Far longer than a variant needs for that many rows, so that only one that hangs is stopped. */
    public Duration timeLimit(int rows) {
        return warmUp().plus(measuringTime().multipliedBy(rows))
                .multipliedBy(10)
                .plusMinutes(5);
    }

    public Path path(String option) {
        return Path.of(value(option));
    }

    /** An option that the parent has set {@link #with} for this JVM. */
    public String required(String option) {
        return optional(option).orElseThrow();
    }

    public int port(String option) {
        return Integer.parseInt(required(option));
    }

    private Optional<String> optional(String option) {
        return Optional.of(value(option)).filter(value -> !value.isEmpty());
    }

    /** A copy with one more option. */
    public Options with(String option, Object value) {
        Properties copy = new Properties();
        copy.putAll(properties);
        copy.setProperty(PREFIX + option, value.toString());
        return new Options(copy);
    }

    /** A copy with which every child JVM loads that native library before any other. */
    public Options preloading(Path library) {
        return with(PRELOAD, library);
    }

    /** How to start a child JVM. */
    public ProcessBuilder launcher(List<String> command, Path workingDirectory) {
        ProcessBuilder launcher = new ProcessBuilder(command).directory(workingDirectory.toFile());
        // Relative, since a space or colon anywhere in the project's path would split an absolute one.
        optional(PRELOAD)
                .ifPresent(library ->
                        launcher.environment().put("LD_PRELOAD", "./" + workingDirectory.relativize(Path.of(library))));
        return launcher;
    }

    /** Throws {@link IllegalArgumentException} unless the option is {@code all}, or names only these choices. */
    void check(String option, List<String> choices) {
        if (!isAll(option) && !choices.containsAll(names(option))) {
            throw refusal(option, "all, or a comma-separated choice of " + String.join(", ", choices));
        }
    }

    /** The choices that the option's comma-separated names pick, in their own order; all of them for {@code all}. */
    public <T> List<T> chosen(String option, List<T> choices, Function<T, String> nameOf) {
        return choices.stream()
                .filter(choice -> picksAny(option, List.of(nameOf.apply(choice))))
                .toList();
    }

    /** Whether the option is {@code all}, or has one of these names. */
    public boolean picksAny(String option, List<String> names) {
        return isAll(option) || !Collections.disjoint(names(option), names);
    }

    /** JVM flags, separated by white space. */
    public List<String> flags(String option) {
        return Arrays.stream(value(option).split("\\s+"))
                .filter(flag -> !flag.isEmpty())
                .toList();
    }

    /** The flags that give a child JVM these same options. */
    List<String> asFlags() {
        return properties.stringPropertyNames().stream()
                .filter(name -> name.startsWith(PREFIX))
                .map(name -> "-D" + name + "=" + properties.getProperty(name))
                .toList();
    }

    public boolean isAll(String option) {
        return value(option).equals("all");
    }

    private List<String> names(String option) {
        return List.of(value(option).split("\\s*,\\s*", -1));
    }

    private Duration seconds(String option) {
        return Duration.ofSeconds(count(option));
    }

    private int count(String option) {
        if (!value(option).matches("[1-9]\\d{0,3}")) {
            throw refusal(option, "a whole number from 1 to 9999");
        }
        return Integer.parseInt(value(option));
    }

    private String value(String option) {
        return properties.getProperty(PREFIX + option, "").strip();
    }

    private IllegalArgumentException refusal(String option, String allowed) {
        return new IllegalArgumentException(
                "%s%s is '%s', but must be %s".formatted(PREFIX, option, value(option), allowed));
    }
}
