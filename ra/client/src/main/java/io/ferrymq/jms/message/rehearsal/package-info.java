/**
 * Stand-ins for the JDK's collections that arrange their elements only after reading the last, where no filter can stop
 * them. Each reads its original's serialized form and does the same work, but looks at the time as it goes. Serialization
 * demands that it have its original's simple name and {@code serialVersionUID}. Only an application's own
 * {@code readObject} can meet one.
 */
@NullMarked
package io.ferrymq.jms.message.rehearsal;

import org.jspecify.annotations.NullMarked;
