package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.ferrymq.browser.Controls.button;
import static io.ferrymq.browser.Controls.link;

import com.microsoft.playwright.Page;
import io.ferrymq.demo.ConsoleProgram;
import io.ferrymq.demo.SharedDemo;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Chromium.class)
class ChatIT {
    private static final String MARKUP_NAME = "\"'><i>Café</i> &amp; #?";
    private static final String MARKUP =
            "</li></ol><script>alert(1)</script><img src=x onerror=alert(2)> &lt; ${7*7} <!-- ⛴";

    @Test
    void aPageAndAConsoleTalkInOneRoom(Page page, SharedDemo demo) throws Exception {
        try (ConsoleProgram console = demo.run("io.ferrymq.samples.chat.ChatConsole", "deckhand", "lobby")) {
            console.awaitOutput("Type a line");
            page.navigate("chat?room=galley");
            say(page, "purser", "Only for the galley");
            link(page, "lobby").click();
            assertThat(page.getByLabel("Name")).hasValue("purser");

            say(page, "purser", "Is anybody at a console?");
            console.awaitOutput("purser: Is anybody at a console?");
            page.getByLabel("Line").fill("Half a thought");
            console.type("Yes, outside the server. Ça va?");
            assertThat(page.locator("#lines li"))
                    .hasText(new String[] {"deckhand Yes, outside the server. Ça va?", "purser Is anybody at a console?"
                    });
            assertThat(page.getByLabel("Line")).hasValue("Half a thought");
            Screenshots.take(page, "chat");

            page.getByLabel("Line").fill("An escape \u001b[2J stays harmless");
            button(page, "Send").click();
            console.awaitOutput("purser: An escape  [2J stays harmless");
            Assertions.assertThat(console.output()).doesNotContain("galley", "deckhand:");
        }
    }

    @Test
    void markupStaysTextForItsWriterAndForOthers(Page writer, Page reader) {
        reader.navigate("chat?room=bridge");
        writer.navigate("chat?room=bridge");
        say(writer, MARKUP_NAME, MARKUP);
        assertThat(writer.getByLabel("Name")).hasValue(MARKUP_NAME);
        for (Page page : List.of(writer, reader)) {
            assertThat(page.locator("#lines li")).hasText(MARKUP_NAME + " " + MARKUP);
            assertThat(page.locator("main :is(i, img, script)")).hasCount(0);
        }
        say(writer, MARKUP_NAME, "w".repeat(500));
        Screenshots.take(writer, "chat-markup");
        link(writer, "galley").click();
        assertThat(writer.getByLabel("Name")).hasValue(MARKUP_NAME);
    }

    private static void say(Page page, String name, String text) {
        page.getByLabel("Name").fill(name);
        page.getByLabel("Line").fill(text);
        button(page, "Send").click();
        assertThat(page.locator("#lines li span").first()).hasText(text);
    }
}
