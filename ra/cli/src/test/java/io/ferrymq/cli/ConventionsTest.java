package io.ferrymq.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;

class ConventionsTest extends CommandTest {
    private static final String PASSWORD = "sécret & more";

    @Test
    void aPasswordComesFromAFileTheEnvironmentOrAPrompt() throws Exception {
        ferry.piping(PASSWORD, "user", "add", "shop", "--data", ferry.data.toString(), "--send", "orders")
                .assertSaid("Added");
        Path file = Files.writeString(home.resolve("secret"), "\uFEFF" + PASSWORD + " \r\n\r\n");

        ferry.run("send", "orders").assertFailed(NOT_ALLOWED, "Log in with --user");
        ferry.run("send", "orders", "--user", "shop").assertFailed(MISTAKE, "FERRY_PASSWORD", "--passwordFile");
        ferry.answering(PASSWORD, "send", "orders", "--user", "shop", "--text", "a")
                .assertSaid("Sent");
        assertThat(ferry.questions).containsExactly("Secretly: Password for shop: ");

        ferry.environment.putAll(Map.of("FERRY_USER", "shop", "FERRY_PASSWORD", "wrong"));
        ferry.run("send", "orders", "--passwordFile", file.toString()).assertSaid("Sent");
        ferry.run("send", "orders", "--url", ferry.url() + "?user=shop&password=sécret %26 more")
                .assertSaid("Sent");
        ferry.environment.put("FERRY_PASSWORD", PASSWORD);
        ferry.run("send", "orders").assertSaid("Sent");
        ferry.run("purge", "orders", "--yes").assertFailed(NOT_ALLOWED, "shop");
    }

    @Test
    void anEmptyListSaysThatItIsOnlyTheUsersView() {
        ferry.fill("orders", "a");
        ferry.piping(PASSWORD, "user", "add", "shop", "--data", ferry.data.toString())
                .assertSaid("Added");
        ferry.environment.putAll(Map.of("FERRY_USER", "shop", "FERRY_PASSWORD", PASSWORD));

        for (String list : List.of("queues", "dead-letters", "beans", "tx")) {
            assertThat(ferry.run(list).err).contains("that the user 'shop' may observe");
        }
    }

    @Test
    void noErrorRepeatsAPassword() {
        for (Result result : List.of(
                ferry.run("queues", "--password", "hunter2"),
                ferry.run("queues", "--password=hunter2"),
                ferry.run("queues", "--url", "ferry://me:hunter2@127.0.0.1:0"),
                ferry.run("queues", "--url", "//127.0.0.1?password=hunter2"))) {
            result.assertFailed(MISTAKE, "ferry");
            assertThat(result.err).doesNotContain("hunter2");
        }
    }

    @Test
    void aStoppedBrokerIsUnreachableButItsDirectoryCanBeOpened() {
        ferry.fill("orders", "a");
        ferry.stop();

        ferry.run("queues", "--url", ferry.url() + "?connectTimeout=0")
                .assertFailed(UNREACHABLE, ferry.url(), "listen property");
        ferry.run("browse", "orders", "--url", "embedded:" + ferry.data).assertSaid("text  a");
        ferry.run("queues", "--url", "embedded:" + home.resolve("slip")).assertFailed(MISTAKE, "no directory");
        assertThat(home.resolve("slip")).doesNotExist();
    }

    @Test
    void aMistakeGetsOneLineThatPointsOnwards() {
        ferry.run("queus").assertFailed(MISTAKE, "Unknown command 'queus'", "queues");
        ferry.run("purge").assertFailed(MISTAKE, "NAME", "ferry purge --help");
        ferry.run("purge", "a", "b").assertFailed(MISTAKE, "'b' is one argument too many");
        ferry.run("queues", "--sort", HOSTILE).assertFailed(MISTAKE, "--sort", "DEPTH");
        assertThat(ferry.run("queues", "--limit", HOSTILE).err).doesNotContainPattern(CONTROLS);
    }

    @Test
    void usersInADirectoryThatNoBrokerHasUsedGetARemark() {
        assertThat(ferry.run("user", "list", "--data", home.resolve("slip").toString()).err)
                .contains("No broker has used");
        assertThat(ferry.run("user", "list", "--data", ferry.data.toString()).err)
                .doesNotContain("No broker has used");
    }

    @Test
    void helpMayComeBeforeACommand() {
        ferry.run("help").assertSaid("Exit codes:");
        ferry.run("help", "redrive").assertSaid("Usage: ferry redrive");
        ferry.run("help", "user", "add").assertSaid("Usage: ferry user add");
    }

    @Test
    void aListIsSortedByTheNameOfAColumn() {
        ferry.fill("few", "a long text, and only that one".repeat(100));
        ferry.fill("many", "a", "b");

        assertThat(ferry.run("queues", "--sort", "size").rows().get(1)).startsWith("few ");
        assertThat(ferry.run("queues", "--sort", "depth").rows().get(1)).startsWith("many ");
        ferry.run("queues", "--sort", "oldest").assertSaid("few");
    }

    @Test
    void everyCommandHasExamplesThatParseAndIsCompleted() {
        String completion = ferry.run("completion").out();
        for (Class<?> type : Commands.all()) {
            Command command = type.getAnnotation(Command.class);
            ferry.run(command.name(), "--help").assertSaid("Examples:", "ferry " + command.name());
            assertThat(completion).contains("_picocli_ferry_" + command.name().replace("-", ""));
            for (String example : command.footer()) {
                if (example.startsWith("  ferry " + command.name())) {
                    assertThat(Commands.parserOf(ferry.terminal(), List.of(type))
                                    .parseArgs(argumentsOf(example))
                                    .hasSubcommand())
                            .isTrue();
                }
            }
        }
    }

    private static String[] argumentsOf(String example) {
        return Pattern.compile("\"[^\"]*\"|'[^']*'|\\S+")
                .matcher(example.replaceFirst(" [<>|] .*", ""))
                .results()
                .skip(1)
                .map(MatchResult::group)
                .toArray(String[]::new);
    }
}
