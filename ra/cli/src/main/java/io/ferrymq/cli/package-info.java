/** The commands of {@code ferry.jar}. */
@NullMarked
package io.ferrymq.cli;

import org.jspecify.annotations.NullMarked;
