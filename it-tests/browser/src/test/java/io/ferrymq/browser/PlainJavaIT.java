package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.ferrymq.browser.Controls.button;

import com.microsoft.playwright.Page;
import io.ferrymq.demo.ConsoleProgram;
import io.ferrymq.demo.SharedDemo;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Chromium.class)
class PlainJavaIT {
    @Test
    void thePageFollowsTheQueuesAsTheProgramsThatItNamesWorkThemOff(Page page, SharedDemo demo) throws Exception {
        page.navigate("plain-java");
        for (String destination : List.of("Åland", "<b>Bute</b>", "Crete", "Dover")) {
            page.getByLabel("Destination").fill(destination);
            button(page, "Send parcel").click();
            assertThat(page.locator("#parcels")).containsText(destination);
        }

        runCommand(0, page, demo);
        assertThat(page.locator("#parcels td")).hasText(new String[] {"1", "Dover", "Rolled back"});
        assertThat(page.locator("#labels td")).hasText(new String[] {"1", "Åland / <b>Bute</b> / Crete", "New"});
        Screenshots.take(page, "plain-java");

        runCommand(1, page, demo);
        assertThat(page.locator("#labels tr")).hasCount(0);
    }

    private static void runCommand(int index, Page page, SharedDemo demo) throws Exception {
        String command = page.locator("pre").nth(index).textContent();
        try (ConsoleProgram program = demo.run(command.substring(command.lastIndexOf(' ') + 1))) {
            Assertions.assertThat(program.awaitExit()).as(program.output()).isZero();
        }
    }
}
