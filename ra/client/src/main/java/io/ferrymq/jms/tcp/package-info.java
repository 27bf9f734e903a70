/** The link over TCP or TLS, on the JDK's sockets, with reconnection as a layer on a single connection. */
@NullMarked
package io.ferrymq.jms.tcp;

import org.jspecify.annotations.NullMarked;
