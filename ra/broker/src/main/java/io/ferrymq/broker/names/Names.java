package io.ferrymq.broker.names;

import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;

/** The rules for the names of destinations and subscriptions. */
public final class Names {
    private static final int MOST_CHARACTERS = 1000;
    private static final String DEAD_LETTER_PREFIX = DeadLetters.QUEUE_PREFIX;

    /** Such a name may hold those of a topic and a subscription. */
    private static final int MOST_DEAD_LETTER_CHARACTERS = DEAD_LETTER_PREFIX.length() + 2 * MOST_CHARACTERS + 1;

    private Names() {}

    public static Address deadLetterQueueOf(String origin) {
        return Address.queue(DEAD_LETTER_PREFIX + origin);
    }

    public static boolean isOfDeadLetterQueue(String name) {
        return name.startsWith(DEAD_LETTER_PREFIX);
    }

    public static void checkForSending(Address destination) throws BrokerException {
        check("destination", destination.name());
        if (destination.isTopic() && NamePattern.hasWildcards(destination.name())) {
            throw invalid("Cannot send to the topic " + Text.quote(destination.name())
                    + ": the wildcards * and # are for subscribing.");
        }
    }

    public static void check(String what, String name) throws BrokerException {
        check(what, name, BrokerException.Reason.INVALID_DESTINATION);
    }

    public static void checkClientId(String clientId) throws BrokerException {
        check("client", clientId, BrokerException.Reason.INVALID_CLIENT_ID);
    }

    public static boolean isSound(String name) {
        int most = isOfDeadLetterQueue(name) ? MOST_DEAD_LETTER_CHARACTERS : MOST_CHARACTERS;
        boolean sound = !name.isBlank() && name.length() <= most;
        for (int at = 0; sound && at < name.length(); ) {
            int character = name.codePointAt(at);
            // UTF-8 has no half of a surrogate pair, so the name would be another after a restart.
            boolean half = character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE;
            sound = !Character.isISOControl(character) && !half;
            at += Character.charCount(character);
        }
        return sound;
    }

    private static void check(String what, String name, BrokerException.Reason reason) throws BrokerException {
        if (!isSound(name)) {
            throw new BrokerException(
                    reason,
                    Text.quote(name) + " cannot name a " + what + ". A name has from 1 to " + MOST_CHARACTERS
                            + " characters, and no control characters or unpaired surrogates.");
        }
    }

    public static BrokerException invalid(String message) {
        return new BrokerException(BrokerException.Reason.INVALID_DESTINATION, message);
    }
}
