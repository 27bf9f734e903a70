package io.ferrymq.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.nio.file.Path;

/** Pictures of a page for a person to look at, in {@code target/screenshots}. */
final class Screenshots {
    private Screenshots() {}

    /** Takes one at a phone's width and one at a desktop's, and fails if the page is too wide for either. */
    static void take(Page page, String name) {
        take(page, name + "-phone", 375);
        take(page, name, 1120);
    }

    private static void take(Page page, String name, int width) {
        page.setViewportSize(width, 600);
        page.screenshot(
                new Page.ScreenshotOptions().setFullPage(true).setPath(Path.of("target/screenshots", name + ".png")));
        assertThat(page.evaluate("document.documentElement.scrollWidth"))
                .as("the width of " + name)
                .isEqualTo(width);
    }
}
