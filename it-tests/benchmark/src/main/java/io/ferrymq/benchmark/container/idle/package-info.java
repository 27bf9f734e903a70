/** An adapter that only hands payloads on in memory, and so shows the limit that the server itself sets. */
@NullMarked
package io.ferrymq.benchmark.container.idle;

import org.jspecify.annotations.NullMarked;
