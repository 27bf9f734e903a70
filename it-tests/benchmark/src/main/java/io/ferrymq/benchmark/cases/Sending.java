package io.ferrymq.benchmark.cases;

/** How a load's producers send. */
enum Sending {
    BLOCKING,
    /** With a {@code CompletionListener}. */
    ASYNCHRONOUS,
    /** Each message has a connection, session and producer of its own. */
    NEW_CONNECTION,
    CONTEXT
}
