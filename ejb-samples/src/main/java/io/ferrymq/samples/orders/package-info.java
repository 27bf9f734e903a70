/** An order flow: a send, a transactional receipt, a follow-up, an audit in batches, retries and dead letters. */
@NullMarked
package io.ferrymq.samples.orders;

import org.jspecify.annotations.NullMarked;
