package io.ferrymq.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;

/** Runs the other programs that a suite needs before it starts. */
public final class Tools {
    private Tools() {}

    /** Throws {@link IOException}, with what the program printed, unless it succeeds. */
    public static void run(List<String> command) throws IOException, InterruptedException {
        run(new ProcessBuilder(command));
    }

    public static void run(ProcessBuilder launcher) throws IOException, InterruptedException {
        Process tool = launcher.redirectErrorStream(true).start();
        String output = new String(tool.getInputStream().readAllBytes(), UTF_8);
        if (tool.waitFor() != 0) {
            throw new IOException(launcher.command().get(0) + " failed: " + output.strip());
        }
    }
}
