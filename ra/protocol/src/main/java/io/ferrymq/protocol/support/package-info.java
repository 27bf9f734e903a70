/** Two small duties that the client and the broker share as guests in somebody's JVM. */
@NullMarked
package io.ferrymq.protocol.support;

import org.jspecify.annotations.NullMarked;
