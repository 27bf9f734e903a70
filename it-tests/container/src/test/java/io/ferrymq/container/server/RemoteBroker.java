package io.ferrymq.container.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.faults.BrokerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Sets up the standalone broker, with a user for each {@link Account}. */
final class RemoteBroker {
    private RemoteBroker() {}

    static BrokerProcess start(Path directory) {
        try {
            addUser(directory, Account.ADAPTER, "--send=#", "--consume=#");
            addUser(directory, Account.CONTAINER, "--send=" + Account.CONTAINER.user());
            addUser(directory, Account.APPLICATION, "--send=" + Account.APPLICATION.user());
            return new BrokerProcess(directory).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void addUser(Path directory, Account account, String... permissions) throws IOException {
        ProcessBuilder command = BrokerProcess.command("user", "add", account.user(), "--data=" + directory);
        command.command().addAll(List.of(permissions));
        command.environment().put("FERRY_PASSWORD", account.password());
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
    }
}
