/** The web console: its files, and the administration interface as JSON for them. */
@NullMarked
package io.ferrymq.server.console;

import org.jspecify.annotations.NullMarked;
