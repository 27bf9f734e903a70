package io.ferrymq.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import io.ferrymq.demo.SharedDemo;
import java.util.Set;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives a test the {@link SharedDemo}, and a new tab for each {@link Page} parameter, whose addresses are relative to
 * the demo's. The test fails if a request leaves the demo, a file is missing, a script fails or a dialog opens.
 */
final class Chromium implements ParameterResolver, AfterEachCallback {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(Chromium.class);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
        return Set.of(Page.class, SharedDemo.class)
                .contains(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
        return parameter.getParameter().getType() == Page.class
                ? visit(test).context().newPage()
                : SharedDemo.of(test);
    }

    @Override
    public void afterEach(ExtensionContext test) {
        assertThat(visit(test).faults()).isEmpty();
    }

    private static Visit visit(ExtensionContext test) {
        Browser browser = InstalledBrowser.of(test);
        String home = SharedDemo.of(test).url("");
        return test.getStore(NAMESPACE)
                .getOrComputeIfAbsent(Visit.class, key -> Visit.begin(browser, home), Visit.class);
    }
}
