/** Calls between nodes, under the rules for TLS and users that hold for clients. */
@NullMarked
package io.ferrymq.replication.peer;

import org.jspecify.annotations.NullMarked;
