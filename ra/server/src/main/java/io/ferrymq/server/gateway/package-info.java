/** How the gateways make a message out of what a client of another protocol has sent. */
@NullMarked
package io.ferrymq.server.gateway;

import org.jspecify.annotations.NullMarked;
