package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;

/** What an operator sees and does in the console. */
record Operator(Page page) {
    private static final int MOST_TABS = 60;

    Locator main() {
        return page.locator("main");
    }

    /** Returns the dialog on top. */
    Locator dialog() {
        return page.locator("dialog[open]").last();
    }

    Locator rows(String table) {
        return page.getByRole(AriaRole.TABLE, new Page.GetByRoleOptions().setName(table))
                .locator("tbody tr");
    }

    Locator row(String table, String text) {
        return rows(table).filter(new Locator.FilterOptions().setHasText(text));
    }

    /** Returns the figure in a tile. */
    Locator figure(String label) {
        return page.locator(".tiles dt:text-is('" + label + "') + dd");
    }

    static Locator buttonIn(Locator part, String name) {
        return part.getByRole(
                AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Presses the dialog's button, and waits until the console says what it has done. */
    void confirm(String verb, String outcome) {
        buttonIn(page.locator("dialog.question"), verb).click();
        awaitOutcome(outcome);
    }

    void awaitOutcome(String outcome) {
        assertThat(page.locator("#announcements")).hasText(outcome);
    }

    /** Goes to a control with the Tab key alone, and presses Enter. */
    void tabToAndPress(Locator control) {
        control.waitFor();
        for (int tabs = 0;
                tabs < MOST_TABS && !(Boolean) control.evaluate("it => it === document.activeElement");
                tabs++) {
            page.keyboard().press("Tab");
        }
        assertThat(control).isFocused();
        page.keyboard().press("Enter");
    }
}
