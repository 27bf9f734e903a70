/** How an adapter finds its broker, and keeps track of its connections to it. */
@NullMarked
package io.ferrymq.ra.access;

import org.jspecify.annotations.NullMarked;
