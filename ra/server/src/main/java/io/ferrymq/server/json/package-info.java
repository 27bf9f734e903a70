/** The JSON that the console and the command line share. */
@NullMarked
package io.ferrymq.server.json;

import org.jspecify.annotations.NullMarked;
