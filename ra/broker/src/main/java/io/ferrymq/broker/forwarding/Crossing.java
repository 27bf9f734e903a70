package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.protocol.forwarding.RunTerms;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import java.util.UUID;

/**
 * Where a run's messages come from and go to. A message keeps a mark of each queue or topic that it has left, and never
 * goes back to one of those, so no arrangement of bridges can make it loop. Immutable.
 */
final class Crossing {
    private final UUID site;
    private final Address source;
    private final RunTerms terms;
    private final Entrance entrance;

    /** If so, each message keeps its own topic. */
    private final boolean ofPattern;

    Crossing(UUID site, Address source, RunTerms terms) {
        this.site = site;
        this.source = source;
        this.terms = terms;
        entrance = new Entrance(terms.destination(), terms.limit());
        ofPattern = source.isTopic() && NamePattern.hasWildcards(source.name());
    }

    boolean hasBeenAtTarget(Envelope envelope) {
        return !envelope.trail().isEmpty() && envelope.trail().contains(Marks.of(terms.site(), targetOf(envelope)));
    }

    /** Returns the message as the target is to have it, or throws what the target would. */
    EncodedMessage readdress(EncodedMessage message, Envelope envelope, boolean seen) throws BrokerException {
        // This spares a message that is too large a copy.
        terms.limit().check(message);
        // The envelope of a dead letter, or of a message that was moved, names another queue than its present one.
        long mark = Marks.of(site, ofPattern ? envelope.destination() : source);
        EncodedMessage copy = message.readdressed(envelope.forwardedTo(targetOf(envelope), mark), seen);
        entrance.check(copy);
        return copy;
    }

    private Address targetOf(Envelope envelope) {
        return ofPattern ? envelope.destination() : terms.destination();
    }
}
