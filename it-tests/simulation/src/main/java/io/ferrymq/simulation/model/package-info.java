/** What the broker should hold, kept in plain lists. */
@NullMarked
package io.ferrymq.simulation.model;

import org.jspecify.annotations.NullMarked;
