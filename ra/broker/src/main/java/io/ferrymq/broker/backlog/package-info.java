/** The messages that wait in a queue or a subscription, and how consumers take them. */
@NullMarked
package io.ferrymq.broker.backlog;

import org.jspecify.annotations.NullMarked;
