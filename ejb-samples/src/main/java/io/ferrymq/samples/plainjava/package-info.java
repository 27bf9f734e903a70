/** Two plain Java programs, one with a local transaction and one that acknowledges, and a page that feeds them. */
@NullMarked
package io.ferrymq.samples.plainjava;

import org.jspecify.annotations.NullMarked;
