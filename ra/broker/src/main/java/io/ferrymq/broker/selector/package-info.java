/** The message selector language of Jakarta Messaging, section 3.8.1: parsed once, then tested against messages. */
@NullMarked
package io.ferrymq.broker.selector;

import org.jspecify.annotations.NullMarked;
