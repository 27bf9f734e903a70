package io.ferrymq.jms;

import io.ferrymq.jms.channel.Transaction;
import io.ferrymq.protocol.link.BrokerException;

/** Leaves acknowledging to the application, whose one call covers all that the session has received. */
final class ClientSettlement extends Settlement {
    ClientSettlement(Host host) {
        super(host, SessionMode.CLIENT);
    }

    @Override
    void acknowledge() throws BrokerException {
        Transaction.receiving(host.channel(), takeUnacknowledged()).commit();
    }
}
