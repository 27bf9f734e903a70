/** The few things that the store asks of a file system, so that it can also run on a simulated one. */
@NullMarked
package io.ferrymq.store.disk;

import org.jspecify.annotations.NullMarked;
