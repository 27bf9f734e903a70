package io.ferrymq.samples.orders;

import jakarta.ejb.ApplicationException;

/** A failure that is expected: it rolls the transaction back, but the container keeps the bean. */
@ApplicationException(rollback = true)
public class OutOfStockException extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutOfStockException(Product product) {
        super(product.label() + " is out of stock");
    }
}
