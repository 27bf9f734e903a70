/** The administration interface as one MBean. Nothing here is loaded unless the {@code jmx} setting is on. */
@NullMarked
package io.ferrymq.broker.jmx;

import org.jspecify.annotations.NullMarked;
