/** A node of a replicated broker: it runs the broker while it leads, and stands by while it does not. */
@NullMarked
package io.ferrymq.replication;

import org.jspecify.annotations.NullMarked;
