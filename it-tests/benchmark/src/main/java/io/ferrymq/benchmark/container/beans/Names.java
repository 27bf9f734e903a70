package io.ferrymq.benchmark.container.beans;

/** The JNDI names of the resources that the beans use, whichever provider is behind them. */
public final class Names {
    public static final String FACTORY = "jms/factory";
    public static final String INBOX = "jms/inbox";
    public static final String OUTBOX = "jms/outbox";
    public static final String DATABASE = "jdbc/benchmark";

    private Names() {}
}
