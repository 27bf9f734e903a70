/** The beans that drive every provider, through the standard API alone. */
@NullMarked
package io.ferrymq.benchmark.container.beans;

import org.jspecify.annotations.NullMarked;
