package io.ferrymq.protocol.message;

import java.util.List;

/** The W3C's trace context, which tracers put in a message's properties and in a request's headers. */
public final class TraceContext {
    public static final List<String> PROPERTIES = List.of("traceparent", "tracestate", "baggage");

    private TraceContext() {}
}
