/** Checks a data directory that no broker is using, and copies what is sound in it to a new one. */
@NullMarked
package io.ferrymq.broker.salvage;

import org.jspecify.annotations.NullMarked;
