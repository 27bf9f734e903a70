/** What the operator has laid down for destinations: the lines of the broker's file, and which of them hold where. */
@NullMarked
package io.ferrymq.broker.policy;

import org.jspecify.annotations.NullMarked;
