/** The store as a segmented, checksummed, append-only log with group commit. */
@NullMarked
package io.ferrymq.store.log;

import org.jspecify.annotations.NullMarked;
