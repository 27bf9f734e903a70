package io.ferrymq.samples.orders;

import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import java.util.Map;

/** An order as it travels: the body of a {@code MapMessage}. */
public record Order(String id, String customer, Product product, int quantity) {
    static Order from(Message message) throws JMSException {
        var body = (MapMessage) message;
        return new Order(
                body.getString("id"),
                body.getString("customer"),
                Product.valueOf(body.getString("product")),
                body.getInt("quantity"));
    }

    Map<String, Object> toMap() {
        return Map.of("id", id, "customer", customer, "product", product.name(), "quantity", quantity);
    }
}
