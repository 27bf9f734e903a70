/** The HTTP listener: limits, the checks of Host and Origin, log-ins, and routing. It knows none of its routes. */
@NullMarked
package io.ferrymq.server.http;

import org.jspecify.annotations.NullMarked;
