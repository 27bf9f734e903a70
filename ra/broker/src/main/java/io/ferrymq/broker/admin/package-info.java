/** The broker's side of the administration interface. Nothing here is loaded until an operator comes. */
@NullMarked
package io.ferrymq.broker.admin;

import org.jspecify.annotations.NullMarked;
