/** Bridges to any other Jakarta Messaging provider, through that provider's own client and JNDI. */
@NullMarked
package io.ferrymq.server.bridge.foreign;

import org.jspecify.annotations.NullMarked;
