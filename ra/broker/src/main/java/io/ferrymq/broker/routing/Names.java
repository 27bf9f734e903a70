package io.ferrymq.broker.routing;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;

/** The rules for the names of destinations and subscriptions. */
public final class Names {
    private static final int MOST_CHARACTERS = 1000;

    private Names() {}

    public static void checkForSending(Address destination) throws BrokerException {
        check("destination", destination.name());
        if (destination.isTopic() && TopicPattern.hasWildcards(destination.name())) {
            throw invalid("Cannot send to the topic " + Text.quote(destination.name())
                    + ": the wildcards * and # are for subscribing.");
        }
    }

    static void check(String what, String name) throws BrokerException {
        if (name.isBlank() || name.length() > MOST_CHARACTERS || name.chars().anyMatch(Character::isISOControl)) {
            throw invalid(Text.quote(name) + " cannot name a " + what + ". A name has from 1 to " + MOST_CHARACTERS
                    + " characters, and no control characters.");
        }
    }

    static BrokerException invalid(String message) {
        return new BrokerException(BrokerException.Reason.INVALID_DESTINATION, message);
    }
}
