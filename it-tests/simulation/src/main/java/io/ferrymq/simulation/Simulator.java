package io.ferrymq.simulation;

import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Trace;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** The command line: traces one seed, or runs a range of them. */
public final class Simulator {
    static final String COMMAND = "java -jar it-tests/simulation/target/simulation.jar";

    private static final int SEEDS_PER_REPORT = 10_000;

    private Simulator() {}

    public static void main(String[] arguments) {
        System.exit(run(List.of(arguments), System.out));
    }

    /** Returns the exit status. */
    static int run(List<String> arguments, PrintStream out) {
        if (arguments.isEmpty()
                || arguments.size() > 2
                || !arguments.stream().allMatch(text -> text.matches("\\d{1,18}"))) {
            return usage(out);
        }
        long first = Long.parseLong(arguments.get(0));
        long last = Long.parseLong(arguments.get(arguments.size() - 1));
        if (last < first) {
            return usage(out);
        }
        Trace trace = new Trace(arguments.size() == 1 ? out::println : null);
        try {
            for (long seed = first; seed <= last; seed++) {
                Simulation.run(seed, trace);
                if (seed % SEEDS_PER_REPORT == 0 && seed < last) {
                    out.println("Seeds " + first + " to " + seed + " pass so far.");
                }
            }
        } catch (AssertionError e) {
            e.printStackTrace(out);
            return 1;
        }
        for (Event event : Event.values()) {
            out.printf(Locale.ROOT, "%,14d  %s%n", trace.count(event), event);
        }
        out.println("Seeds " + first + " to " + last + " pass.");
        return 0;
    }

    private static int usage(PrintStream out) {
        out.println("Give one seed to trace, or the first and the last to run, as in: " + COMMAND + " 1 1000");
        return 2;
    }
}
