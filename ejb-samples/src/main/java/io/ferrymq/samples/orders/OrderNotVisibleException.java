package io.ferrymq.samples.orders;

import jakarta.ejb.ApplicationException;

/** A failure that is expected: the message is delivered again, and the container keeps the bean. */
@ApplicationException
public class OrderNotVisibleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    OrderNotVisibleException(String orderId) {
        super("The database does not show order " + orderId + " yet");
    }
}
