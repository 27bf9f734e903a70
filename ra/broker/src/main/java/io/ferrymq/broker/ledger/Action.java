package io.ferrymq.broker.ledger;

import java.io.IOException;

/** Work done in a turn, which fails only if the store does. */
public interface Action {
    void run() throws IOException;
}
