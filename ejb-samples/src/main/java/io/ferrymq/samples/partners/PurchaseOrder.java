package io.ferrymq.samples.partners;

import io.ferrymq.samples.orders.Order;
import io.ferrymq.samples.orders.Product;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.adapters.CollapsedStringAdapter;
import jakarta.xml.bind.annotation.adapters.XmlJavaTypeAdapter;
import java.util.List;

/** The request, as {@code purchase-orders.xsd} defines it. */
@SuppressWarnings("NullAway.Init") // JAXB fills the fields, and the schema requires each.
public class PurchaseOrder {
    @XmlElement
    @XmlJavaTypeAdapter(CollapsedStringAdapter.class)
    String customer;

    @XmlElement(name = "line")
    List<Line> lines;

    static class Line {
        @XmlAttribute
        Product product;

        @XmlAttribute
        int quantity;
    }

    List<Order> toOrders() {
        return lines.stream()
                .map(line -> Order.of(customer, line.product, line.quantity))
                .toList();
    }
}
