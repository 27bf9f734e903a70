package io.ferrymq.benchmark.cases;

/** How a load's consumers receive. */
enum Receiving {
    RECEIVE,
    LISTENER,
    /** With {@code receive} on a {@code JMSConsumer}, from the load's one queue. */
    CONTEXT,
    /** A browser reads a full queue over and over, and only that is timed. */
    BROWSER
}
