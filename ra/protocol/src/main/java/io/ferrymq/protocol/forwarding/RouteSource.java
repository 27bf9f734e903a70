package io.ferrymq.protocol.forwarding;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import org.jspecify.annotations.Nullable;

/** The end of a route that gives out batches, and holds their messages until it hears what became of them. */
public interface RouteSource extends RouteEnd {
    /**
     * Ends the run, if there is one, and every batch that is held for the route. Those that the position covers are
     * consumed, and the others' messages go back to their places, with no attempt counted.
     *
     * @param arrived the target's position, which nothing that is still under way may change
     */
    Confirmation resolve(Position arrived) throws BrokerException;

    /** Begins a run, once {@link #resolve} is confirmed. */
    void start(RunTerms terms) throws BrokerException;

    /** Returns the run's next batch, or else null; {@code onReady} then runs when it is worth polling again. */
    @Nullable
    Batch poll() throws BrokerException;

    /** Consumes the run's batches up to this one, which makes room for more. Nobody need wait for that. */
    void settle(Position arrived) throws BrokerException;
}
