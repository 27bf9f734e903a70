package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.ferrymq.browser.Controls.button;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Chromium.class)
class QuotesIT {
    @Test
    void eachRequestGetsATemporaryQueueOfItsOwn(Page page) {
        page.navigate("quotes");
        ask(page, "Calais", "A temporary queue");
        assertThat(page.locator("#fare")).hasText("€65.00");
        String firstQueue = page.locator("#reply-queue").textContent();
        Screenshots.take(page, "quotes");

        ask(page, "Dublin", "A temporary queue");
        assertThat(page.locator("#fare")).hasText("€96.00");
        assertThat(page.locator("#reply-queue")).not().hasText(firstQueue);
    }

    @Test
    void theSharedQueuesReplyNamesItsRequest(Page page) {
        page.navigate("quotes");
        page.getByLabel("Passengers").fill("3");
        page.getByLabel("With a car").check();
        ask(page, "Bergen", "The shared queue");
        assertThat(page.locator("#fare")).hasText("€417.00");
        assertThat(page.locator("#reply-queue")).hasText("quotes.replies");
        assertThat(page.locator("#correlation-id")).hasText(Pattern.compile("^ID:.+"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"A temporary queue", "The shared queue"})
    void givesUpOnAReplyThatDoesNotCome(String replyOn, Page page) {
        page.navigate("quotes");
        ask(page, "Atlantis", replyOn);
        assertThat(page.getByRole(AriaRole.ALERT)).hasText("No reply came within 3 seconds.");
        assertThat(page.locator("#fare")).hasCount(0);
    }

    private static void ask(Page page, String port, String replyOn) {
        page.getByLabel("From Dover to").selectOption(port);
        page.getByLabel("Reply on").selectOption(replyOn);
        button(page, "Ask for a quote").click();
    }
}
