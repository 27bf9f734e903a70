/** Serves the samples from embedded Payara: what {@code mvn -Pdemo} runs. */
@NullMarked
package io.ferrymq.demo;

import org.jspecify.annotations.NullMarked;
