/** A stock ticker: a hierarchy of topics, wildcards, selectors and a durable subscription. */
@NullMarked
package io.ferrymq.samples.ticker;

import org.jspecify.annotations.NullMarked;
