/** All that touches Apache Ratis's server: its settings, its transport, its files and its state machine. */
@NullMarked
package io.ferrymq.replication.raft;

import org.jspecify.annotations.NullMarked;
