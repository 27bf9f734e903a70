/** Tools with which tests kill a broker and break its connections. */
@NullMarked
package io.ferrymq.faults;

import org.jspecify.annotations.NullMarked;
