package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.ferrymq.browser.Controls.button;
import static io.ferrymq.browser.Controls.link;
import static io.ferrymq.browser.Operator.buttonIn;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import io.ferrymq.demo.SharedDemo;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The console of the broker inside the demo's server. */
@ExtendWith(Chromium.class)
class PoisonOrderIT {
    private static final String CUSTOMER = "Lighthouse keeper";

    @Test
    void anOrderThatABeanKeepsRefusingIsReadAndSentBack(Page shop, SharedDemo demo) throws Exception {
        shop.navigate("orders");
        shop.getByLabel("Customer").fill(CUSTOMER);
        shop.getByLabel("Product").selectOption("SEA_SERPENT");
        button(shop, "Place order").click();
        Locator.FilterOptions ours = new Locator.FilterOptions().setHasText(CUSTOMER);
        assertThat(shop.locator("#dead-letters tr").filter(ours)).hasCount(1);

        try (Visit visit = Visit.begin(shop.context().browser(), demo.consoleUrl())) {
            Page page = visit.context().newPage();
            Operator operator = new Operator(page);
            page.navigate("#/beans");
            assertThat(operator.row("Beans", "OrderProcessor")).containsText("Sea serpent is out of stock");
            Screenshots.take(page, "console-beans");
            page.navigate("#/dead-letters");
            link(page, "io.ferrymq.samples.orders.OutOfStockException").click();
            operator.row("Messages", CUSTOMER).locator("button").click();
            assertThat(operator.dialog()).containsText("Sea serpent is out of stock");
            buttonIn(operator.dialog(), "Send back").click();
            operator.confirm("Send back", "Sent back 1 message.");
            assertEquals(List.of(), visit.faults());
        }

        assertThat(shop.locator("#failed-attempts tr").filter(ours)).hasCount(8);
    }
}
