/** The broker on a real directory, with real threads and time, inside the caller's JVM. */
@NullMarked
package io.ferrymq.broker.embedded;

import org.jspecify.annotations.NullMarked;
