/** The one form in which a message is sent, stored and shared, and the values that it is made of. */
@NullMarked
package io.ferrymq.protocol.message;

import org.jspecify.annotations.NullMarked;
