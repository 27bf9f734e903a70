/** The brokers that Ferry is compared with, as they come and tuned. */
@NullMarked
package io.ferrymq.benchmark.peers;

import org.jspecify.annotations.NullMarked;
