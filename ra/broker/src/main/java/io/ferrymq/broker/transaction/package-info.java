/** Committing, preparing and rolling back units of work, and what becomes of the messages that fail. */
@NullMarked
package io.ferrymq.broker.transaction;

import org.jspecify.annotations.NullMarked;
