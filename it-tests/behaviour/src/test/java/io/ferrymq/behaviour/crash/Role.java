package io.ferrymq.behaviour.crash;

import jakarta.jms.JMSContext;
import org.jspecify.annotations.Nullable;

/**
 * What one thread of the {@link Load} does. Senders feed movers, which pass each message on in their transaction to a
 * consumer of one of the other kinds.
 */
enum Role {
    SENDER(Manner.PLAIN, null, Route.WAITING),
    LOCAL_SENDER(Manner.LOCAL, null, Route.WAITING),
    XA_SENDER(Manner.XA, null, Route.WAITING),
    PUBLISHER(Manner.LOCAL, null, Route.NEWS),
    TICKER(Manner.PLAIN, null, Route.TICKS),

    LOCAL_MOVER(Manner.LOCAL, Route.WAITING, Route.AUTOMATIC),
    XA_MOVER(Manner.XA, Route.WAITING, Route.EXPLICIT),
    SUBSCRIBER(Manner.LOCAL, Route.NEWS, Route.LAZY),

    ACKNOWLEDGER(Manner.EXPLICIT, Route.EXPLICIT, null),
    AUTOMATIC_LISTENER(Manner.PLAIN, Route.AUTOMATIC, null),
    LAZY_LISTENER(Manner.LAZY, Route.LAZY, null),
    TICK_LISTENER(Manner.PLAIN, Route.TICKS, null);

    /** How a role's work is settled. */
    enum Manner {
        PLAIN(JMSContext.AUTO_ACKNOWLEDGE),
        LAZY(JMSContext.DUPS_OK_ACKNOWLEDGE),
        EXPLICIT(JMSContext.CLIENT_ACKNOWLEDGE),
        LOCAL(JMSContext.SESSION_TRANSACTED),
        XA(JMSContext.SESSION_TRANSACTED);

        final int sessionMode;

        Manner(int sessionMode) {
            this.sessionMode = sessionMode;
        }
    }

    final Manner manner;
    final @Nullable Route source;
    final @Nullable Route target;

    Role(Manner manner, @Nullable Route source, @Nullable Route target) {
        this.manner = manner;
        this.source = source;
        this.target = target;
    }

    /** A unit of work is named {@code ROLE-client-number}, and its messages add {@code /number}. */
    static Role of(String unitOrMessage) {
        return valueOf(unitOrMessage.substring(0, unitOrMessage.indexOf('-')));
    }

    /** A listener's messages are acknowledged after it has seen them, so it cannot tell when. */
    boolean isListener() {
        return source != null && (manner == Manner.PLAIN || manner == Manner.LAZY);
    }
}
