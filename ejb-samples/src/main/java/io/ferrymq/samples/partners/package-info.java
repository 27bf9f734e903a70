/** Orders from other organisations, by a browser's form or a SOAP web service. */
@NullMarked
package io.ferrymq.samples.partners;

import org.jspecify.annotations.NullMarked;
