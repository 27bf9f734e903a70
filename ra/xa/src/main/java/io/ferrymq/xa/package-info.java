/** Commits a bridge's batches at both ends or at neither, with Narayana as the transaction manager. */
@NullMarked
package io.ferrymq.xa;

import org.jspecify.annotations.NullMarked;
