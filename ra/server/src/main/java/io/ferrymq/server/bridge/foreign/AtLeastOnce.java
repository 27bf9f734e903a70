package io.ferrymq.server.bridge.foreign;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.server.bridge.Route;
import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** Commits at the target, and then at the source. After a failure between the two, the batch comes again. */
record AtLeastOnce(Route route, Link link, Session session) implements Handover {
    @Override
    public void recover() {}

    @Override
    public void begin() {}

    @Override
    public void commit(UnitOfWork local) throws JMSException, BrokerException {
        if (route.isPush()) {
            session.commit();
            link.commit(local).await();
        } else {
            link.commit(local).await();
            session.commit();
        }
    }

    @Override
    public void rollback() {}

    /** Closing the session and the link rolls back. */
    @Override
    public void close() {}
}
