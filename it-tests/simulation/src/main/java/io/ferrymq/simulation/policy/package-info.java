/** A load for destinations with policies, where the broker moves and drops messages by itself. */
@NullMarked
package io.ferrymq.simulation.policy;

import org.jspecify.annotations.NullMarked;
