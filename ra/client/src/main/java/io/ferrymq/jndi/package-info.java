/** JNDI for plain Java programs, set up in {@code jndi.properties}. */
@NullMarked
package io.ferrymq.jndi;

import org.jspecify.annotations.NullMarked;
