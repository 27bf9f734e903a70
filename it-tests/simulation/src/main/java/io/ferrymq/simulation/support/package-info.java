/** What every part of a run shares: its dice, its trace and the names of the invariants. */
@NullMarked
package io.ferrymq.simulation.support;

import org.jspecify.annotations.NullMarked;
