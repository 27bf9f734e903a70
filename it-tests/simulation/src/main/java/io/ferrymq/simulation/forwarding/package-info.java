/** A bridge's route between two machines, either of which may crash, over a network that delays and loses. */
@NullMarked
package io.ferrymq.simulation.forwarding;

import org.jspecify.annotations.NullMarked;
