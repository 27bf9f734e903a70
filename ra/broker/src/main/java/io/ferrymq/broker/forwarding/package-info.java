/** A broker's ends of the routes between Ferry brokers, and the relay that carries batches from one end to the other. */
@NullMarked
package io.ferrymq.broker.forwarding;

import org.jspecify.annotations.NullMarked;
