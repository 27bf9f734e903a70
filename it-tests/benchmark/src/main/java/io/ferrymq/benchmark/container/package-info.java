/** The benchmark in embedded Payara and in WildFly, with each broker in the server's JVM. */
@NullMarked
package io.ferrymq.benchmark.container;

import org.jspecify.annotations.NullMarked;
