/** Sending over HTTP: a POST is one message. */
@NullMarked
package io.ferrymq.server.posting;

import org.jspecify.annotations.NullMarked;
