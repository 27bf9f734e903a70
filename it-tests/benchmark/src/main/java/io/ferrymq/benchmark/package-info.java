/** What every benchmark needs to be run: its options, its child JVMs and its table. */
@NullMarked
package io.ferrymq.benchmark;

import org.jspecify.annotations.NullMarked;
