/** Ferry's one implementation of each interface of the Messaging API. Programs start at {@link FerryConnectionFactory}. */
@NullMarked
package io.ferrymq.jms;

import org.jspecify.annotations.NullMarked;
