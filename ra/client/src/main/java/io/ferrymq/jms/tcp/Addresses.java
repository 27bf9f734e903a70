package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.protocol.wire.HostAndPort;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A URL's addresses, and which of them a {@link Dialer} tries next and for how long. Owned by the thread that dials. */
final class Addresses {
    private static final int QUICK_LOOK_MILLIS = 1000;

    /** A first log-in takes the broker a while, however little time is left. */
    private static final int SHORTEST_GREETING_MILLIS = 5000;

    private static final int LONGEST_GREETING_MILLIS = 20_000;

    /** Where each cluster's leader was last found, so that no new connection waits for a machine that has died. */
    private static final Map<String, Integer> LEADERS = new ConcurrentHashMap<>();

    private final String location;
    private final List<HostAndPort> all;
    private int next;

    Addresses(BrokerUrl url) {
        location = url.location();
        all = parse(url);
        next = LEADERS.getOrDefault(location, 0);
    }

    static List<HostAndPort> parse(BrokerUrl url) {
        String location = url.location();
        if (location.contains("@")) {
            throw new SettingException(
                    "The url has a user before its host. Write ?user=NAME&password=SECRET after it instead.");
        }
        try {
            if (!location.startsWith("//")) {
                throw new IllegalArgumentException();
            }
            return Arrays.stream(location.substring(2).replaceFirst("/$", "").split(",", -1))
                    .map(HostAndPort::parse)
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new SettingException("url is " + Text.quote(url.toString()) + ". It must be " + url.scheme()
                    + "://HOST:PORT, with commas between several addresses.");
        }
    }

    int count() {
        return all.size();
    }

    HostAndPort next() {
        return all.get(next);
    }

    void moveOn() {
        next = (next + 1) % all.size();
    }

    void noteLeader() {
        LEADERS.put(location, next);
    }

    /** While there is time to come back to it, one of several addresses gets a short look, which grows with the search. */
    int patienceMillis(long millisSpent, long millisLeft) {
        long look = Math.max(QUICK_LOOK_MILLIS, millisSpent / 2);
        long patience = all.size() > 1 && look < millisLeft
                ? look
                : Math.max(millisLeft / all.size(), SHORTEST_GREETING_MILLIS);
        return (int) Math.min(patience, LONGEST_GREETING_MILLIS);
    }
}
