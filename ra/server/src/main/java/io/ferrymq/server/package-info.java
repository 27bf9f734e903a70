/** The broker's listener: connections, log-ins and TLS, on Netty. */
@NullMarked
package io.ferrymq.server;

import org.jspecify.annotations.NullMarked;
