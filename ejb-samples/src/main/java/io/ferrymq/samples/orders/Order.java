package io.ferrymq.samples.orders;

import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An order as it travels: the body of a {@code MapMessage}. It checks itself, since other programs send them too. */
public record Order(String id, String customer, Product product, int quantity) {
    static final int MAX_CUSTOMER_LENGTH = 60;
    static final int MAX_QUANTITY = 99;

    public Order {
        if (!isCustomer(customer)) {
            throw new IllegalArgumentException("A customer's name has 1 to " + MAX_CUSTOMER_LENGTH + " characters.");
        }
        if (!isQuantity(quantity)) {
            throw new IllegalArgumentException("The quantity " + quantity + " is not from 1 to " + MAX_QUANTITY + ".");
        }
    }

    public static Order of(String customer, Product product, int quantity) {
        return new Order(UUID.randomUUID().toString(), customer, product, quantity);
    }

    static Order from(Message message) throws JMSException {
        if (!(message instanceof MapMessage body)) {
            throw new IllegalArgumentException("An order is a MapMessage.");
        }
        return new Order(
                body.getString("id"),
                body.getString("customer"),
                Product.valueOf(body.getString("product")),
                body.getInt("quantity"));
    }

    static boolean isCustomer(@Nullable String name) {
        return name != null && !name.isBlank() && name.length() <= MAX_CUSTOMER_LENGTH;
    }

    static boolean isQuantity(int quantity) {
        return quantity >= 1 && quantity <= MAX_QUANTITY;
    }

    Map<String, Object> toMap() {
        return Map.of("id", id, "customer", customer, "product", product.name(), "quantity", quantity);
    }
}
