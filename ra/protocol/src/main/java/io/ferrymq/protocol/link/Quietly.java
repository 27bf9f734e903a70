package io.ferrymq.protocol.link;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Runs tidying up that a broker does by itself for a link that it has lost, so that failing at it does no harm. */
public final class Quietly {
    private static final Logger LOG = System.getLogger(Quietly.class.getName());

    /** A call on a link. */
    public interface Call {
        void run() throws BrokerException;
    }

    private Quietly() {}

    public static void run(Call call) {
        try {
            call.run();
        } catch (BrokerException e) {
            LOG.log(Level.DEBUG, "Left the tidying up to the broker", e);
        }
    }
}
