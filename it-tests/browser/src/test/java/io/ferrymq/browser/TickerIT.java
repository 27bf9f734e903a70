package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.ferrymq.browser.Controls.button;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FormData;
import com.microsoft.playwright.options.RequestOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each test leaves the publisher running and the market open. */
@ExtendWith(Chromium.class)
class TickerIT {
    /** More than the four seconds after which a heartbeat is missed, and the second between the monitor's checks. */
    private static final int REFRESHES_PAST_PATIENCE = 6;

    private Page page;

    @BeforeEach
    void open(Page page) {
        this.page = page;
        page.navigate("ticker");
        assertThat(page.locator("#heartbeat")).containsText("Prices are current");
        assertThat(page.locator("#prices tr")).hasCount(6);
    }

    @Test
    void showsEveryExchangeLiveButOnlyDoversBigMoves() {
        assertThat(page.locator("#prices td:first-child")).hasText(new String[] {
            "HULL DOVER", "ROPE DOVER", "SAIL DOVER", "BUOY CALAIS", "KEEL CALAIS", "MAST CALAIS"
        });
        assertThat(page.locator("#big-moves tr")).hasCount(6);
        awaitNewPrices();
        Assertions.assertThat(cells("big-moves", 1)).allMatch(stock -> stock.endsWith("DOVER"));
        Assertions.assertThat(cells("big-moves", 3))
                .allMatch(change -> Math.abs(Double.parseDouble(change.replace("%", ""))) > 1.5);
        Screenshots.take(page, "ticker");
    }

    @Test
    void warnsAndSuspendsTradingUntilTheHeartbeatReturns() {
        button(page, "Stop the publisher").click();
        assertThat(page.locator("#heartbeat")).containsText("Prices are stale");
        assertThat(page.locator("#risk")).containsText("Trading is suspended");
        assertThat(button(page, "Buy one")).isDisabled();
        Screenshots.take(page, "ticker-stale");

        // What a page sends that has not yet heard the news.
        var purchase = FormData.create().set("action", "buy").set("stock", "KEEL");
        APIResponse refusal =
                page.request().post("ticker", RequestOptions.create().setForm(purchase));
        Assertions.assertThat(refusal.status()).isEqualTo(409);
        Assertions.assertThat(refusal.text()).contains("Nothing was bought");

        button(page, "Start the publisher").click();
        assertThat(page.locator("#heartbeat")).containsText("Prices are current");
        awaitNewPrices();
        buy("MAST");
        assertThat(page.locator("#purchases")).not().containsText("KEEL");
    }

    @Test
    void aQuietMarketIsNoFailureAndTheBackOfficeCatchesUpOnIt() {
        button(page, "Close the market").click();
        List<String> firstClose = pricesAfterRefreshes(2);
        button(page, "Open the market").click();
        awaitNewPrices();

        button(page, "Close the market").click();
        List<String> secondClose = pricesAfterRefreshes(2);
        Assertions.assertThat(pricesAfterRefreshes(REFRESHES_PAST_PATIENCE)).isEqualTo(secondClose);
        assertThat(page.locator("#heartbeat")).containsText("The market is closed");
        buy("ROPE");
        Assertions.assertThat(cells("purchases", 2)).first().isEqualTo(secondClose.get(1));

        assertThat(page.locator("#closing-prices tr")).hasCount(0);
        button(page, "Catch up").click();
        assertThat(page.locator("#closing-prices tr")).hasCount(12);
        List<String> caughtUp = new ArrayList<>(cells("closing-prices", 2));
        Collections.reverse(caughtUp);
        Assertions.assertThat(caughtUp.subList(0, 6)).isEqualTo(firstClose);
        Assertions.assertThat(caughtUp.subList(6, 12)).isEqualTo(secondClose);
        Screenshots.take(page, "ticker-closed");

        button(page, "Open the market").click();
        awaitNewPrices();
    }

    @Test
    void saysWhenItCannotReachTheServer() {
        page.context().setOffline(true);
        assertThat(page.getByText("The server is not answering")).isVisible();
        page.context().setOffline(false);
        assertThat(page.getByText("The server is not answering")).isHidden();
        awaitNewPrices();
    }

    private void buy(String stock) {
        page.getByLabel("Stock").selectOption(stock);
        button(page, "Buy one").click();
        assertThat(page.locator("#purchases tr").first()).containsText(stock);
    }

    private void awaitNewPrices() {
        page.waitForLoadState();
        List<String> before = cells("prices", 2);
        page.waitForCondition(() -> !cells("prices", 2).equals(before));
    }

    /** Fails if any of the refreshes warns of stale prices. */
    private List<String> pricesAfterRefreshes(int count) {
        page.waitForLoadState();
        for (int refresh = 0; refresh < count; refresh++) {
            Assertions.assertThat(page.waitForResponse("**/ticker", () -> {}).text())
                    .contains("Prices are current");
        }
        return cells("prices", 2);
    }

    private List<String> cells(String tableId, int column) {
        return page.locator("#" + tableId + " td:nth-child(" + column + ")").allTextContents();
    }
}
