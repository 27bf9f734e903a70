/** The durable loads with every sync slowed, as on a cloud disk. */
@NullMarked
package io.ferrymq.benchmark.slowdisk;

import org.jspecify.annotations.NullMarked;
