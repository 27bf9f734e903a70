package io.ferrymq.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The machine's own Chromium, without a window. Playwright downloads no browser. */
record InstalledBrowser(Playwright playwright, Browser browser) implements AutoCloseable {
    private static final List<String> NAMES = List.of("chromium", "chromium-browser", "google-chrome");
    private static final List<String> OFFLINE_FLAGS = List.of(
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync");

    /** Launches it for the first test that asks. JUnit closes it after the last. */
    static Browser of(ExtensionContext test) {
        return test.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(InstalledBrowser.class, key -> launch(), InstalledBrowser.class)
                .browser();
    }

    static InstalledBrowser launch() {
        var options = new BrowserType.LaunchOptions().setExecutablePath(find()).setArgs(OFFLINE_FLAGS);
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        return new InstalledBrowser(playwright, playwright.chromium().launch(options));
    }

    private static Path find() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .flatMap(folder -> NAMES.stream().map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "None of " + NAMES + " is on the PATH. On Debian: apt-get install chromium"));
    }

    @Override
    public void close() {
        try (playwright) {
            browser.close();
        }
    }
}
