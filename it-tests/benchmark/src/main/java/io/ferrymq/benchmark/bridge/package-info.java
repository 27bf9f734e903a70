/** The rows that forward messages from one broker's process to another's. */
@NullMarked
package io.ferrymq.benchmark.bridge;

import org.jspecify.annotations.NullMarked;
