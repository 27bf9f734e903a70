/** The gateways: STOMP beside Artemis's, and sending over HTTP. */
@NullMarked
package io.ferrymq.benchmark.stomp;

import org.jspecify.annotations.NullMarked;
