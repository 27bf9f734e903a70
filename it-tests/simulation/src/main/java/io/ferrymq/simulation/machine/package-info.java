/** The disk, the clock and the broker's process. */
@NullMarked
package io.ferrymq.simulation.machine;

import org.jspecify.annotations.NullMarked;
