/** Ferry as a Jakarta Connectors resource adapter. */
@NullMarked
package io.ferrymq.ra;

import org.jspecify.annotations.NullMarked;
