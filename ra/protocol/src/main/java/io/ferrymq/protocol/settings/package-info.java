/** Settings: each is declared once, and checked in the same way wherever it is given. */
@NullMarked
package io.ferrymq.protocol.settings;

import org.jspecify.annotations.NullMarked;
