/** How much a broker can hold, and what that costs. */
@NullMarked
package io.ferrymq.benchmark.capacity;

import org.jspecify.annotations.NullMarked;
