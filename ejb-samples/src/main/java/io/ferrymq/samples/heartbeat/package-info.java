/** Lets any service say over a topic that it is alive, and others learn when it no longer does. */
@NullMarked
package io.ferrymq.samples.heartbeat;

import org.jspecify.annotations.NullMarked;
