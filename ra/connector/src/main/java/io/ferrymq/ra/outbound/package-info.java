/** Connection factories whose connections a server pools and enlists. */
@NullMarked
package io.ferrymq.ra.outbound;

import org.jspecify.annotations.NullMarked;
