/** How commands read, write, ask and report progress. It knows nothing of messaging. */
@NullMarked
package io.ferrymq.cli.terminal;

import org.jspecify.annotations.NullMarked;
