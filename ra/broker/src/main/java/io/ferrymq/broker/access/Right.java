package io.ferrymq.broker.access;

import java.util.Locale;

/** What a user may do with a destination. */
public enum Right {
    SEND,
    /** Also browse and subscribe. */
    CONSUME,
    /** See its figures and settings, but not its messages. */
    OBSERVE,
    /** Observe, read and change it as an operator; finish other users' transactions, and use their subscriptions. */
    ADMINISTER;

    /** Returns the word for it in the users file and on the command line. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
