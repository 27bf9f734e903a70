package io.ferrymq.jndi;

import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import java.util.Hashtable;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.NamingException;
import javax.naming.spi.InitialContextFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes a read-only context of the connection factories and destinations that its environment lists.
 *
 * <pre>
 * java.naming.factory.initial = io.ferrymq.jndi.FerryInitialContextFactory
 * connectionFactory.ConnectionFactory = ferry://127.0.0.1:7262
 * queue.jms/orders = orders
 * topic.jms/prices = prices.#
 * </pre>
 *
 * The standard {@code java.naming.provider.url} also gives a factory the name {@code ConnectionFactory}, and the
 * standard principal and credentials give every factory its user and password.
 */
@SuppressWarnings("JdkObsolete") // JNDI's interfaces ask for a Hashtable.
public final class FerryInitialContextFactory implements InitialContextFactory {
    private static final String DEFAULT_FACTORY = "ConnectionFactory";

    @Override
    public Context getInitialContext(Hashtable<?, ?> environment) throws NamingException {
        Map<String, Object> bindings = new TreeMap<>();
        for (Map.Entry<?, ?> entry : environment.entrySet()) {
            String key = entry.getKey().toString();
            String[] kindAndName = key.split("\\.", 2);
            Object bound = kindAndName.length == 2 ? make(key, kindAndName[0], entry.getValue(), environment) : null;
            if (bound != null && bindings.put(kindAndName[1], bound) != null) {
                throw new ConfigurationException("The JNDI name " + Text.quote(kindAndName[1]) + " is given twice.");
            }
        }
        Object url = environment.get(Context.PROVIDER_URL);
        if (url != null && !bindings.containsKey(DEFAULT_FACTORY)) {
            bindings.put(DEFAULT_FACTORY, factory(Context.PROVIDER_URL, url.toString(), environment));
        }
        return new FixedContext(bindings, new Hashtable<>(environment));
    }

    /** Returns null for an entry that is somebody else's. */
    private static @Nullable Object make(String key, String kind, Object value, Hashtable<?, ?> environment)
            throws NamingException {
        return switch (kind.toLowerCase(Locale.ROOT)) {
            case "connectionfactory" -> factory(key, required(key, value), environment);
            case "queue" -> new FerryQueue(required(key, value));
            case "topic" -> new FerryTopic(required(key, value));
            default -> null;
        };
    }

    private static Object factory(String key, String url, Hashtable<?, ?> environment) throws NamingException {
        Object user = environment.get(Context.SECURITY_PRINCIPAL);
        Object password = environment.get(Context.SECURITY_CREDENTIALS);
        String complete = url.strip();
        if (user != null) {
            String secret =
                    password instanceof char[] characters ? new String(characters) : Objects.toString(password, "");
            complete = BrokerUrl.append(complete, ClientSettings.USER, user.toString());
            complete = BrokerUrl.append(complete, ClientSettings.PASSWORD, secret);
        }
        try {
            return new FerryConnectionFactory(complete);
        } catch (SettingException e) {
            throw new ConfigurationException(key + ": " + e.getMessage());
        }
    }

    private static String required(String key, Object value) throws NamingException {
        String text = value.toString().strip();
        if (text.isEmpty()) {
            throw new ConfigurationException(key + " has no value.");
        }
        return text;
    }
}
