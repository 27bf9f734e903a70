/** Who the nodes are: how they found a cluster, find each other, and come and go. */
@NullMarked
package io.ferrymq.replication.member;

import org.jspecify.annotations.NullMarked;
