/** The broker, as links see it. It has no sockets, and knows nothing of the Messaging API. */
@NullMarked
package io.ferrymq.broker;

import org.jspecify.annotations.NullMarked;
