package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.ferrymq.browser.Controls.button;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Chromium.class)
class OrdersIT {
    private static final String MARKUP = "\"'><b>Café</b><script>alert(1)</script>";

    @Test
    void oneOrderIsConfirmedAndAuditedWhileAnotherBecomesADeadLetter(Page page) {
        page.navigate("orders");
        order(page, MARKUP, "SEA_SERPENT", "1");
        order(page, "deckhand", "BRASS_BELL", "73");

        assertThat(rows(page, "confirmed-orders", "deckhand"))
                .hasText(Pattern.compile("73 × Brass bell(\\s+\\d\\d:\\S+){2}"));
        // The batch may also hold a few items of another test's.
        assertThat(page.locator("#audited-batches tr").first().locator("td").nth(2))
                .hasText(Pattern.compile("^[7-9]\\d$"));
        assertThat(rows(page, "failed-attempts", MARKUP)).hasCount(4);
        assertThat(rows(page, "dead-letters", MARKUP)).containsText("Sea serpent is out of stock");
        assertThat(rows(page, "confirmed-orders", MARKUP)).hasCount(0);
        Screenshots.take(page, "orders");
    }

    private static void order(Page page, String customer, String product, String quantity) {
        page.getByLabel("Customer").fill(customer);
        page.getByLabel("Product").selectOption(product);
        page.getByLabel("Quantity").fill(quantity);
        button(page, "Place order").click();
        assertThat(page.getByLabel("Customer")).isEmpty();
    }

    private static Locator rows(Page page, String table, String customer) {
        return page.locator("#" + table + " tr").filter(new Locator.FilterOptions().setHasText(customer));
    }
}
