/** A sorted index in primitive arrays, for millions of rows in little memory. */
@NullMarked
package io.ferrymq.store.table;

import org.jspecify.annotations.NullMarked;
