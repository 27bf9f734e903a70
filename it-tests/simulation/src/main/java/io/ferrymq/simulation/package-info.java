/** Runs the real broker and store on one thread, under a load and faults that a seed decides. */
@NullMarked
package io.ferrymq.simulation;

import org.jspecify.annotations.NullMarked;
