package io.ferrymq.jms;

import io.ferrymq.jms.destination.FerryTemporaryQueue;
import io.ferrymq.jms.destination.FerryTemporaryTopic;
import io.ferrymq.jms.destination.TemporaryOwner;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The temporary destinations of one connection, which end with it. Thread-safe. */
final class Temporaries implements TemporaryOwner {
    private final Host host;
    private final Map<Address, Link> links = new ConcurrentHashMap<>();

    Temporaries(Host host) {
        this.host = host;
    }

    TemporaryQueue newQueue() throws JMSException {
        return new FerryTemporaryQueue(create(TemporaryKey.random(false)), this);
    }

    TemporaryTopic newTopic() throws JMSException {
        return new FerryTemporaryTopic(create(TemporaryKey.random(true)), this);
    }

    @Override
    public void delete(Address address) throws JMSException {
        Link link = links.get(address);
        if (link != null) {
            Errors.runChecked(() -> link.deleteTemporary(address));
            links.remove(address);
        }
    }

    /** The link may outlive the connection, in a pool or for an XA branch. */
    void deleteAll() {
        links.forEach((address, link) -> Quietly.run(() -> link.deleteTemporary(address)));
        links.clear();
    }

    private String create(TemporaryKey key) throws JMSException {
        Link link = host.channel().link();
        Errors.runChecked(() -> link.createTemporary(key));
        Address address = key.address();
        links.put(address, link);
        return address.name();
    }
}
