/** What the samples share. */
@NullMarked
package io.ferrymq.samples;

import org.jspecify.annotations.NullMarked;
