/** The six message types, their conversions, and the rules for deserializing an object body. */
@NullMarked
package io.ferrymq.jms.message;

import org.jspecify.annotations.NullMarked;
