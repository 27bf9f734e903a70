/** What an operator can see and change in a broker. The command line, the console and JMX are views of it. */
@NullMarked
package io.ferrymq.protocol.admin;

import org.jspecify.annotations.NullMarked;
