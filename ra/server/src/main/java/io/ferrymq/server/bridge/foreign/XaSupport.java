package io.ferrymq.server.bridge.foreign;

import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.server.bridge.Route;
import javax.transaction.xa.XAResource;

/** A transaction manager. It is found through {@link java.util.ServiceLoader}, and the adapter has none. */
public interface XaSupport {
    /** Is called on the route's thread, which alone may use the result. */
    Handover handover(Route route, Link local, Broker broker, XAResource far) throws BrokerException;
}
