/** Loads that are described, not programmed, and the one driver that runs them in plain Java. */
@NullMarked
package io.ferrymq.benchmark.cases;

import org.jspecify.annotations.NullMarked;
