/** What applications compile against, beyond the standard. */
@NullMarked
package io.ferrymq.api;

import org.jspecify.annotations.NullMarked;
