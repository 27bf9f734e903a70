package io.ferrymq.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.util.ArrayList;
import java.util.List;

/** One test's time in the browser, and what went amiss in it. Playwright calls back on the test's own thread. */
record Visit(BrowserContext context, List<String> faults) implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 30_000;

    static Visit begin(Browser browser, String home) {
        BrowserContext context = browser.newContext(new Browser.NewContextOptions().setBaseURL(home));
        context.setDefaultTimeout(PATIENCE_MILLIS);
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);

        List<String> faults = new ArrayList<>();
        context.route(url -> !url.startsWith(home), route -> {
            faults.add("A request left the site: " + route.request().url());
            route.abort();
        });
        // The pages' policy stops most such requests before they are made, and says so only here.
        context.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
        context.onResponse(response -> {
            boolean soapFault =
                    response.headers().getOrDefault("content-type", "").startsWith("text/xml");
            boolean missingFile = response.status() == 404 && !response.url().contains("/api/");
            if (missingFile || (response.status() >= 500 && !soapFault)) {
                faults.add("HTTP " + response.status() + " from " + response.url());
            }
        });
        context.onWebError(error -> faults.add("A script failed: " + error.error()));
        context.onDialog(dialog -> {
            faults.add("A dialog opened: " + dialog.message());
            dialog.dismiss();
        });
        return new Visit(context, faults);
    }

    @Override
    public void close() {
        context.close();
    }
}
