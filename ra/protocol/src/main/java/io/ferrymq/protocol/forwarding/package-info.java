/**
 * How a bridge moves messages from one broker to another, exactly once. The source logs which messages each batch holds
 * before the batch leaves, and the target logs the batch's position in the same step as its messages. So after any
 * failure, the target's position says which of the held batches have arrived.
 */
@NullMarked
package io.ferrymq.protocol.forwarding;

import org.jspecify.annotations.NullMarked;
