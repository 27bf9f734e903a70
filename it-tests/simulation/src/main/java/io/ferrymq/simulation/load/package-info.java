/** The clients, which tell the model what they do and what they see. */
@NullMarked
package io.ferrymq.simulation.load;

import org.jspecify.annotations.NullMarked;
