/** The one seam between the client and the broker. */
@NullMarked
package io.ferrymq.protocol.link;

import org.jspecify.annotations.NullMarked;
