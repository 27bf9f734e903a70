package io.ferrymq.demo;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedDemo.Resolver.class)
class ChatIT {
    private static final String CONSOLE = "io.ferrymq.samples.chat.ChatConsole";

    private final SharedDemo demo;

    ChatIT(SharedDemo demo) {
        this.demo = demo;
    }

    @Test
    void keepsTheLatestLinesOfAConsoleInOrder() throws Exception {
        try (ConsoleProgram console = demo.run(CONSOLE, "deckhand", "galley")) {
            for (int number = 1; number <= 60; number++) {
                console.type("Line " + number);
            }
            console.type("x".repeat(501));
            console.endInput();
            assertThat(console.awaitExit()).isZero();
            assertThat(console.output()).contains("A line has 1 to 500 characters.");
        }
        List<String> newestFirst = IntStream.range(0, 50)
                .mapToObj(age -> "deckhand Line " + (60 - age))
                .toList();
        await().atMost(60, SECONDS)
                .untilAsserted(() -> assertThat(lines("galley")).isEqualTo(newestFirst));
        assertThat(lines("bridge")).isEmpty();
    }

    @Test
    void theConsoleSaysThatThereIsNoSuchRoom() throws Exception {
        try (ConsoleProgram console = demo.run(CONSOLE, "deckhand", "attic")) {
            assertThat(console.awaitExit()).isEqualTo(1);
            assertThat(console.output()).contains("chat/attic").hasLineCount(1);
        }
    }

    @Test
    void thePageRefusesBadInput() throws IOException {
        assertThat(say("attic", "deckhand", "Hello").statusCode()).isEqualTo(404);
        Connection.Response refusal = say("bridge", "x".repeat(31), " ");
        assertThat(refusal.statusCode()).isEqualTo(400);
        assertThat(refusal.parse().select(".problems li").eachText())
                .containsExactly("A name has 1 to 30 characters.", "A line has 1 to 500 characters.");
    }

    @Test
    void refusesAFormThatIsTooLargeForTheServer() throws IOException {
        Connection.Response refusal = say("bridge", "deckhand", "x".repeat(2 * 1024 * 1024));

        assertThat(refusal.statusCode()).isEqualTo(413);
        assertThat(refusal.body()).contains("The form is too large.");
    }

    private Connection.Response say(String room, String name, String text) throws IOException {
        return Jsoup.connect(demo.url("chat?room=" + room))
                .data("name", name, "text", text)
                .method(Connection.Method.POST)
                .ignoreHttpErrors(true)
                .execute();
    }

    private List<String> lines(String room) throws IOException {
        return Jsoup.connect(demo.url("chat?room=" + room))
                .get()
                .expectFirst("#lines")
                .children()
                .eachText();
    }
}
