package io.ferrymq.broker.access;

import java.util.Locale;

/** What a user may do with a destination. */
public enum Right {
    SEND,
    /** Also browse and subscribe. */
    CONSUME,
    /** Finish other users' prepared transactions, and use or delete their subscriptions. */
    ADMINISTER;

    /** Returns the word for it in the users file and on the command line. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
