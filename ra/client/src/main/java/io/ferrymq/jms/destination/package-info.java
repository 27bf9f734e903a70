/** Queues and topics as applications and servers see them. */
@NullMarked
package io.ferrymq.jms.destination;

import org.jspecify.annotations.NullMarked;
