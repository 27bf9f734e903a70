package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.ferrymq.browser.Controls.link;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Chromium.class)
class IndexIT {
    private static final String[] SAMPLES = {"Orders", "Ticker", "Chat", "Quotes", "Plain Java", "Partners"};

    @Test
    void leadsToEverySampleAndEachSaysWhatToRead(Page page) {
        page.navigate("./");
        assertThat(page.locator(".cards h2")).hasText(SAMPLES);
        assertThat(page.locator("header nav a")).hasText(SAMPLES);
        Screenshots.take(page, "index");

        for (String sample : SAMPLES) {
            page.locator(".cards")
                    .getByText(sample, new Locator.GetByTextOptions().setExact(true))
                    .click();
            assertThat(page.locator("h1")).hasText(sample);
            assertThat(page.locator("header [aria-current=page]")).hasText(sample);
            assertThat(link(page, sample)).hasJSProperty("href", page.url());
            namesClassesThatExist(page.locator(".lead code").allTextContents());
            link(page, "Ferry samples").click();
        }
    }

    /** The last name is the package of the others. */
    private static void namesClassesThatExist(List<String> names) {
        Path folder = Path.of(
                "../../ejb-samples/src/main/java", names.get(names.size() - 1).replace('.', '/'));
        Assertions.assertThat(names.subList(0, names.size() - 1))
                .isNotEmpty()
                .allSatisfy(name ->
                        Assertions.assertThat(folder.resolve(name + ".java")).exists());
    }
}
