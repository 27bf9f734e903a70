/** Senders that repeat their idempotency keys. */
@NullMarked
package io.ferrymq.simulation.keys;

import org.jspecify.annotations.NullMarked;
