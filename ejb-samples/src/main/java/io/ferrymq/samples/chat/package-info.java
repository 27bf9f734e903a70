/** Chat rooms, one topic each, for browsers and for consoles outside the server. */
@NullMarked
package io.ferrymq.samples.chat;

import org.jspecify.annotations.NullMarked;
