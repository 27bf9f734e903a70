/** A running broker's durable state as one file: making, verifying and restoring it. */
@NullMarked
package io.ferrymq.broker.backup;

import org.jspecify.annotations.NullMarked;
