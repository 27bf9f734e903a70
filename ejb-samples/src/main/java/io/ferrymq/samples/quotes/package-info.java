/** Request and reply, on a temporary queue or a shared one. */
@NullMarked
package io.ferrymq.samples.quotes;

import org.jspecify.annotations.NullMarked;
