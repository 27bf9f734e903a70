/** How a payload travels in a message, through the standard API alone. */
@NullMarked
package io.ferrymq.benchmark.messages;

import org.jspecify.annotations.NullMarked;
