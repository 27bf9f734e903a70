package io.ferrymq.ra.inbound;

import static io.ferrymq.ra.inbound.ActivationSettings.DESTINATION;
import static io.ferrymq.ra.inbound.ActivationSettings.DESTINATION_LOOKUP;
import static io.ferrymq.ra.inbound.ActivationSettings.DESTINATION_TYPE;
import static io.ferrymq.ra.inbound.ActivationSettings.DURABLE;
import static io.ferrymq.ra.inbound.ActivationSettings.SUBSCRIPTION_NAME;
import static io.ferrymq.ra.inbound.ActivationSettings.USE_JNDI;

import io.ferrymq.jms.Domain;
import io.ferrymq.jms.destination.Destinations;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out which destination a bean listens on, and refuses wherever that would be a guess. */
final class DestinationChoice {
    /** Beans for ActiveMQ and Artemis may give the type and a prefetch size with the name, and end a topic's with {@code >}. */
    private static final Pattern FOREIGN_NAME =
            Pattern.compile("(?s)(?:(?<type>queue|topic)://)?(?<name>.+?)(?:\\?consumer\\.prefetchSize=\\d+)?");

    private DestinationChoice() {}

    static Address of(Settings settings) {
        String lookup = settings.get(DESTINATION_LOOKUP);
        if (!lookup.isEmpty()) {
            return resolved(DESTINATION_LOOKUP, Lookups.find(DESTINATION_LOOKUP, lookup), settings);
        }
        String name = settings.get(DESTINATION);
        if (name.isEmpty()) {
            throw new SettingException("It names no destination. Set the activation property destinationLookup to the"
                    + " JNDI name of a queue or topic, or destination to its name in the broker.");
        }
        if (!settings.get(USE_JNDI)) {
            return inBroker(name, settings);
        }
        Object found = Lookups.find(DESTINATION, name);
        boolean meantForJndi = found instanceof Destination || name.startsWith("java:") || name.startsWith("jms/");
        return meantForJndi ? resolved(DESTINATION, found, settings) : inBroker(name, settings);
    }

    private static Address resolved(Setting<String> setting, @Nullable Object found, Settings settings) {
        String subject = setting.name() + " is " + Text.quote(settings.get(setting));
        if (found == null) {
            throw new SettingException(subject + ", which is not in JNDI. Correct the name, or define it with"
                    + " @JMSDestinationDefinition in the bean's own module or as an admin object of Ferry's adapter.");
        }
        if (!(found instanceof Destination destination)) {
            throw new SettingException(
                    subject + ", which is a " + found.getClass().getName() + ". It must name a queue or topic.");
        }
        Address address;
        try {
            address = Destinations.addressOf(destination);
        } catch (InvalidDestinationException e) {
            throw new SettingException(subject + ". " + e.getMessage());
        }
        if (settings.get(DESTINATION_TYPE) == (address.isTopic() ? Domain.QUEUES : Domain.TOPICS)) {
            throw new SettingException(subject + ", which is the " + address + ", but destinationType is "
                    + settings.text(DESTINATION_TYPE) + ". Correct one of them.");
        }
        return address;
    }

    private static Address inBroker(String written, Settings settings) {
        Matcher parts = FOREIGN_NAME.matcher(written);
        if (!parts.matches() || parts.group("name").contains("?consumer.")) {
            throw new SettingException(
                    "destination is " + Text.quote(written) + ", with an option that Ferry does not have."
                            + " Leave it out. For one consumer at a time, set maxSessions to 1 or use JMSXGroupID.");
        }
        String name = parts.group("name");
        Domain type = parts.group("type") == null
                ? settings.get(DESTINATION_TYPE)
                : DESTINATION_TYPE.read(parts.group("type"));
        if (type == Domain.ANY
                && (settings.get(DURABLE) || !settings.get(SUBSCRIPTION_NAME).isEmpty())) {
            throw new SettingException("It has a subscription but no destinationType, so " + Text.quote(name)
                    + " would be a queue. Set destinationType to jakarta.jms.Topic.");
        }
        return type == Domain.TOPICS ? Address.topic(name.replaceFirst("(?<=^|\\.)>$", "#")) : Address.queue(name);
    }
}
