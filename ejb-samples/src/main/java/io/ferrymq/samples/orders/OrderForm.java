package io.ferrymq.samples.orders;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.ServletRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the visitor typed, right or wrong. */
public record OrderForm(String customer, String product, String quantity) {
    static final OrderForm BLANK = new OrderForm("", "", "1");

    static OrderForm from(ServletRequest request) {
        return new OrderForm(field(request, "customer"), field(request, "product"), field(request, "quantity"));
    }

    public List<String> problems() {
        var problems = new ArrayList<String>();
        if (!Order.isCustomer(customer)) {
            problems.add("Enter a customer name of 1 to " + Order.MAX_CUSTOMER_LENGTH + " characters.");
        }
        if (Arrays.stream(Product.values()).map(Product::name).noneMatch(product::equals)) {
            problems.add("Choose a product from the list.");
        }
        if (!quantity.matches("[0-9]{1,9}") || !Order.isQuantity(Integer.parseInt(quantity))) {
            problems.add("Enter a whole quantity from 1 to " + Order.MAX_QUANTITY + ".");
        }
        return problems;
    }

    public Order toOrder() {
        return Order.of(customer, Product.valueOf(product), Integer.parseInt(quantity));
    }

    public static String field(ServletRequest request, String name) {
        return requireNonNullElse(request.getParameter(name), "").strip();
    }
}
