/** The time from send to receive, at a fixed rate. */
@NullMarked
package io.ferrymq.benchmark.latency;

import org.jspecify.annotations.NullMarked;
