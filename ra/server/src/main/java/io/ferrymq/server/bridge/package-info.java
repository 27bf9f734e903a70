/** What all bridges share: their lines in the broker's file, and the routes' threads, retries and state. */
@NullMarked
package io.ferrymq.server.bridge;

import org.jspecify.annotations.NullMarked;
