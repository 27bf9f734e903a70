package io.ferrymq.container.server;

import io.ferrymq.harness.Loopback;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The distribution's own {@code asadmin}, kept running in its multimode, because starting it for each command would
 * take longer than the tests. It ends with its input. Owned by the thread that runs the tests.
 */
final class Asadmin implements AutoCloseable {
    private static final Pattern LAST_LINE = Pattern.compile("Command \\S+ (executed|failed|completed).*");

    private final Path jar;
    private final Path home;
    private final Process process;
    private final Writer commands;
    private final BufferedReader answers;

    /** Keeps the files that it would put in the user's home under {@code home}. */
    Asadmin(Path jar, int adminPort, Path home) {
        this.jar = jar;
        this.home = home;
        try {
            process = command("--host", Loopback.ADDRESS, "--port", "" + adminPort, "multimode", "--file", "/dev/stdin")
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        commands = process.outputWriter();
        answers = process.inputReader();
    }

    ProcessBuilder command(String... arguments) {
        List<String> command = new ArrayList<>(List.of(ServerProcess.JAVA, "-Duser.home=" + home));
        command.addAll(ServerProcess.QUICK_JVM);
        command.addAll(List.of("-jar", jar.toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** Returns the answer. A warning counts as a failure. */
    String run(String arguments) {
        String answer = ask(arguments);
        if (!isSuccess(answer)) {
            throw new IllegalStateException("asadmin " + arguments + " answered:\n" + answer);
        }
        return answer;
    }

    boolean succeeds(String arguments) {
        return isSuccess(ask(arguments));
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }

    private static boolean isSuccess(String answer) {
        return answer.endsWith("executed successfully.\n");
    }

    private String ask(String arguments) {
        System.out.println("asadmin " + arguments);
        try {
            commands.write(arguments + "\n");
            commands.flush();
            StringBuilder answer = new StringBuilder();
            for (String line = answers.readLine(); line != null; line = answers.readLine()) {
                answer.append(line).append('\n');
                if (LAST_LINE.matcher(line).matches()) {
                    break;
                }
            }
            return answer.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
