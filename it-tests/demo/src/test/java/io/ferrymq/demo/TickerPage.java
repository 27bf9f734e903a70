package io.ferrymq.demo;

import java.io.IOException;
import java.util.List;
import org.jsoup.Jsoup;

/** The ticker page, used as a browser would use it. */
record TickerPage(String url) {
    void press(String action) throws IOException {
        Jsoup.connect(url).data("action", action).post();
    }

    /** Each row's stock, exchange and price. */
    List<String> prices(String tableId) throws IOException {
        return Jsoup.connect(url).get().expectFirst("#" + tableId).select("tr").stream()
                .map(row -> row.child(0).text() + " " + row.child(1).text())
                .toList();
    }
}
