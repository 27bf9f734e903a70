package io.ferrymq.samples.orders;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.ServletRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** What the visitor typed, right or wrong. */
public record OrderForm(String customer, String product, String quantity) {
    static final OrderForm BLANK = new OrderForm("", "", "1");
    static final int MAX_CUSTOMER_LENGTH = 60;

    static OrderForm from(ServletRequest request) {
        return new OrderForm(field(request, "customer"), field(request, "product"), field(request, "quantity"));
    }

    List<String> problems() {
        var problems = new ArrayList<String>();
        if (customer.isEmpty() || customer.length() > MAX_CUSTOMER_LENGTH) {
            problems.add("Enter a customer name of 1 to " + MAX_CUSTOMER_LENGTH + " characters.");
        }
        if (Arrays.stream(Product.values()).map(Product::name).noneMatch(product::equals)) {
            problems.add("Choose a product from the list.");
        }
        if (!quantity.matches("0*[1-9][0-9]?")) {
            problems.add("Enter a whole quantity from 1 to 99.");
        }
        return problems;
    }

    Order toOrder() {
        return new Order(UUID.randomUUID().toString(), customer, Product.valueOf(product), Integer.parseInt(quantity));
    }

    private static String field(ServletRequest request, String name) {
        return requireNonNullElse(request.getParameter(name), "").strip();
    }
}
