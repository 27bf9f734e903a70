/** What the broker writes to its store, and the turns in which it changes memory and disk together. */
@NullMarked
package io.ferrymq.broker.ledger;

import org.jspecify.annotations.NullMarked;
