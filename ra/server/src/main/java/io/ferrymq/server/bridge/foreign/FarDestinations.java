package io.ferrymq.server.bridge.foreign;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.InvalidNameException;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.NotContextException;
import org.jspecify.annotations.Nullable;

/** Finds the other provider's destinations, for one session. Owned by the route's thread. */
final class FarDestinations {
    private static final int MOST_REMEMBERED = 1000;

    /** Providers read these as lists of destinations, prefixes, options and wildcards. */
    private static final Pattern SYNTAX = Pattern.compile("[,:?>]");

    private final Context context;
    private final Session session;
    private final Map<Address, Destination> byName = new HashMap<>();

    FarDestinations(Context context, Session session) {
        this.context = context;
        this.session = session;
    }

    /** Tries a name from the broker's file in JNDI, and then takes it as the provider's own. */
    Destination configured(Address address) throws NamingException, JMSException {
        String name = address.name();
        Object found;
        try {
            found = context.lookup(name);
        } catch (NameNotFoundException | InvalidNameException | NotContextException e) {
            if (name.startsWith("java:") || name.startsWith("jms/")) {
                throw new NameNotFoundException("The provider's JNDI does not have " + Text.quote(name) + ".");
            }
            return create(address);
        }
        if (address.isTopic() ? found instanceof Topic : found instanceof Queue) {
            return (Destination) found;
        }
        throw new ConfigurationException(
                Text.quote(name) + " in the provider's JNDI is no " + (address.isTopic() ? "topic." : "queue."));
    }

    /** Takes a name from a message, which never reaches JNDI. Returns null if the provider might read it as more. */
    @Nullable
    Destination named(Address address) throws JMSException {
        if (address.isTemporary() || SYNTAX.matcher(address.name()).find()) {
            return null;
        }
        Destination destination = byName.get(address);
        if (destination == null) {
            if (byName.size() == MOST_REMEMBERED) {
                byName.clear();
            }
            destination = create(address);
            byName.put(address, destination);
        }
        return destination;
    }

    private Destination create(Address address) throws JMSException {
        return address.isTopic() ? session.createTopic(address.name()) : session.createQueue(address.name());
    }
}
