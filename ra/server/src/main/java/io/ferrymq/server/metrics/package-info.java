/** The administration interface as Prometheus and a health probe read it. */
@NullMarked
package io.ferrymq.server.metrics;

import org.jspecify.annotations.NullMarked;
