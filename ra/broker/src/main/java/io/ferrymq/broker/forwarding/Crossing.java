package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.Envelope;
import java.util.UUID;

/**
 * Where a run's messages come from and go to. A message keeps a mark of each queue or topic that it has left, and never
 * goes back to one of those, so no arrangement of bridges can make it loop.
 *
 * @param site the source's
 * @param source a queue, a topic or a pattern of topics
 */
record Crossing(UUID site, Address source, RunTerms terms) {
    boolean hasBeenAtTarget(Envelope envelope) {
        return !envelope.trail().isEmpty() && envelope.trail().contains(Marks.of(terms.site(), targetOf(envelope)));
    }

    Envelope readdress(Envelope envelope) {
        // A dead letter's envelope, or that of a message that was moved, names another queue than the one that it is
        // in.
        return envelope.forwardedTo(
                targetOf(envelope), Marks.of(site, isPattern(source) ? envelope.destination() : source));
    }

    private Address targetOf(Envelope envelope) {
        return isPattern(terms.destination()) ? envelope.destination() : terms.destination();
    }

    private static boolean isPattern(Address destination) {
        return destination.isTopic() && NamePattern.hasWildcards(destination.name());
    }
}
