package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.ferrymq.browser.Controls.button;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Chromium.class)
class PartnersIT {
    @Test
    void theFormAndTheXmlBothBecomeOrders(Page page) {
        page.navigate("partners");
        page.getByLabel("Customer", new Page.GetByLabelOptions().setExact(true)).fill("\"><i>Quay</i> & Co");
        button(page, "Send form").click();
        assertThat(page.getByRole(AriaRole.ALERT)).hasText("Enter a quantity for at least one product.");

        page.getByLabel("Deck chair").fill("4");
        page.getByLabel("Brass bell").fill("1");
        button(page, "Send form").click();
        assertThat(ordersOf(page, "\"><i>Quay</i> & Co")).hasCount(2);

        button(page, "Send XML").click();
        assertThat(page.locator("#soap-reply")).containsText("<orderId>");
        assertThat(ordersOf(page, "Harbour Supplies")).hasCount(2);

        Locator request = page.getByLabel("SOAP request");
        request.fill(request.inputValue().replace("BRASS_BELL", "KRAKEN"));
        button(page, "Send XML").click();
        assertThat(page.locator("#soap-reply")).containsText("Line 6: cvc-enumeration-valid: Value 'KRAKEN'");
        Screenshots.take(page, "partners");
    }

    private static Locator ordersOf(Page page, String customer) {
        return page.locator("#confirmed-orders tr").filter(new Locator.FilterOptions().setHasText(customer));
    }
}
