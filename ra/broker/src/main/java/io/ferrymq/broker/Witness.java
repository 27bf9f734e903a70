package io.ferrymq.broker;

import io.ferrymq.protocol.link.BrokerException;

/** Attends the turn of a call that takes effect, so that what it records shares the call's fate in a crash. */
interface Witness {
    Witness NONE = new Witness() {};

    /** May refuse the call, before it has changed anything. */
    default void check() throws BrokerException {}

    default void record() {}
}
