/** What every listener shares: its socket and TLS, the rules for where it may listen, log-ins and limits. */
@NullMarked
package io.ferrymq.server.port;

import org.jspecify.annotations.NullMarked;
