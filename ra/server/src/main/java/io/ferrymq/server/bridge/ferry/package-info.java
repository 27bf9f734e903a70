/** Bridges to another Ferry broker, over Ferry's own protocol. */
@NullMarked
package io.ferrymq.server.bridge.ferry;

import org.jspecify.annotations.NullMarked;
