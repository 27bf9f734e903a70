/** Runs embedded Payara so that it neither listens beyond loopback nor calls out. */
@NullMarked
package io.ferrymq.harness;

import org.jspecify.annotations.NullMarked;
