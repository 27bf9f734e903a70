/** The store that a leader's broker runs on. */
@NullMarked
package io.ferrymq.replication.leader;

import org.jspecify.annotations.NullMarked;
