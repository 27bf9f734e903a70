/** What a destination may be called, and patterns of such names. */
@NullMarked
package io.ferrymq.broker.names;

import org.jspecify.annotations.NullMarked;
