/** Messages to send, the audit of their arrival, and the timing; none of it knows a provider. */
@NullMarked
package io.ferrymq.benchmark.measure;

import org.jspecify.annotations.NullMarked;
