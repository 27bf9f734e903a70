/** The benchmark in embedded Payara, with each broker in the server's JVM. */
@NullMarked
package io.ferrymq.benchmark.container;

import org.jspecify.annotations.NullMarked;
