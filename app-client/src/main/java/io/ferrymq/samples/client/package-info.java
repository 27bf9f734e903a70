/** A Jakarta EE application client, which runs outside the server and has the application's resources injected. */
@NullMarked
package io.ferrymq.samples.client;

import org.jspecify.annotations.NullMarked;
