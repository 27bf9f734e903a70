package io.ferrymq.demo;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.FormElement;

/** The order page, used as a browser would use it. */
record OrderPage(String url) {
    static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Connection.Response submit(String customer, String product, String quantity) throws IOException {
        FormElement form = load().expectForm("form");
        return Jsoup.connect(form.absUrl("action"))
                .data("customer", customer, "product", product, "quantity", quantity)
                .method(Connection.Method.POST)
                .ignoreHttpErrors(true)
                .execute();
    }

    /** Posts a good order, and does not follow the redirect. */
    CompletableFuture<HttpResponse<Void>> submitAsync(String customer) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "orders"))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString("product=LIFE_RING&quantity=1&customer=" + customer))
                .build();
        return CLIENT.sendAsync(request, HttpResponse.BodyHandlers.discarding());
    }

    private Document load() throws IOException {
        return Jsoup.connect(url + "orders").get();
    }

    /** The text of each cell of a table, row by row. */
    List<List<String>> rows(String tableId) throws IOException {
        return load().expectFirst("#" + tableId).select("tr").stream()
                .map(row -> row.select("td").eachText())
                .toList();
    }
}
