/**
 * STOMP 1.0 to 1.2, on a port of its own or in a WebSocket, as a translation onto one link to the broker. All of a
 * connection's state is owned by its event loop.
 */
@NullMarked
package io.ferrymq.server.stomp;

import org.jspecify.annotations.NullMarked;
