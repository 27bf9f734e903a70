/** The link's form on a TCP connection, which {@code docs/protocol.md} describes. */
@NullMarked
package io.ferrymq.protocol.wire;

import org.jspecify.annotations.NullMarked;
