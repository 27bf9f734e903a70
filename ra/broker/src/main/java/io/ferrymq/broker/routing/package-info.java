/** Queues, topics and subscriptions: which exist, and which backlogs a message belongs in. */
@NullMarked
package io.ferrymq.broker.routing;

import org.jspecify.annotations.NullMarked;
