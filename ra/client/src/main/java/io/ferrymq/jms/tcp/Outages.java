package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.link.BrokerUrl;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Logs the loss of a broker and its return once each, however many connections this JVM has to it. Thread-safe. */
public final class Outages {
    private static final Logger LOG = System.getLogger(Outages.class.getName());
    private static final Set<String> DOWN = ConcurrentHashMap.newKeySet();

    private Outages() {}

    public static void began(BrokerUrl url, @Nullable String finding) {
        if (DOWN.add(url.toString())) {
            LOG.log(Level.WARNING, () -> finding + " Ferry keeps trying, and resumes by itself.");
        }
    }

    public static boolean isOngoing(BrokerUrl url) {
        return DOWN.contains(url.toString());
    }

    public static void ended(BrokerUrl url) {
        if (DOWN.remove(url.toString())) {
            LOG.log(Level.INFO, () -> "Connected to " + url + " again.");
        }
    }
}
