/** The rows over loopback TCP, with the broker in a process of its own and every client in another. */
@NullMarked
package io.ferrymq.benchmark.wire;

import org.jspecify.annotations.NullMarked;
