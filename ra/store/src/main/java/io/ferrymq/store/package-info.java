/** The seam between the broker and its storage: a durable map that changes in atomic steps. */
@NullMarked
package io.ferrymq.store;

import org.jspecify.annotations.NullMarked;
