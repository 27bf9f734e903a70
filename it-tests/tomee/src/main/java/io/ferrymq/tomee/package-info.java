/** Runs TomEE's container for the container tests. */
@NullMarked
package io.ferrymq.tomee;

import org.jspecify.annotations.NullMarked;
