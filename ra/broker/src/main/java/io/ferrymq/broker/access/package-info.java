/** Who may connect, and what they may do. It is part of the broker because embedded links are checked too. */
@NullMarked
package io.ferrymq.broker.access;

import org.jspecify.annotations.NullMarked;
