/** One node's copy of the store, and the two ways in which it changes: by the log, and by a copy from the leader. */
@NullMarked
package io.ferrymq.replication.replica;

import org.jspecify.annotations.NullMarked;
