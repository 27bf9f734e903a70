/** Delivery to message-driven beans. */
@NullMarked
package io.ferrymq.ra.inbound;

import org.jspecify.annotations.NullMarked;
