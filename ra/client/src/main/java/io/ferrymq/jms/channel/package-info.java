/** A client's physical connection to a broker, and the transactions that run on such connections. */
@NullMarked
package io.ferrymq.jms.channel;

import org.jspecify.annotations.NullMarked;
