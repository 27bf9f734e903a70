package io.ferrymq.samples.partners;

import io.ferrymq.samples.orders.Order;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.List;

/** The reply: the ID of the order that each line became. */
public class Receipt {
    @XmlElement(name = "orderId")
    List<String> orderIds = List.of();

    static Receipt of(List<Order> orders) {
        var receipt = new Receipt();
        receipt.orderIds = orders.stream().map(Order::id).toList();
        return receipt;
    }
}
