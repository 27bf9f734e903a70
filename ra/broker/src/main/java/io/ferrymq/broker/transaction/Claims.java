package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.link.BrokerException;
import java.util.LinkedHashMap;
import java.util.Map;

/** What one piece of work adds to the backlogs that refuse when they are full. Guarded by {@link Turns}. */
final class Claims {
    private static final class Claim {
        long messages;
        long bytes;
    }

    private final Map<Backlog, Claim> claims = new LinkedHashMap<>(2);

    void add(Backlog target, long bytes) {
        Claim claim = claims.computeIfAbsent(target, unused -> new Claim());
        claim.messages++;
        claim.bytes += bytes;
    }

    /** Credits a message that the same work consumes, once all sends are added. */
    void subtract(QueuedMessage consumed, Bodies bodies) {
        Claim claim = claims.get(consumed.backlog());
        if (claim != null) {
            claim.messages--;
            claim.bytes -= bodies.sizeOf(consumed.body());
        }
    }

    void check() throws BrokerException {
        for (Map.Entry<Backlog, Claim> claim : claims.entrySet()) {
            claim.getKey().warden().checkRoomFor(claim.getValue().messages, claim.getValue().bytes);
        }
    }

    void reserve() {
        claims.forEach((target, claim) -> target.warden().promise(claim.messages, claim.bytes));
    }

    void release() {
        claims.forEach((target, claim) -> target.warden().promise(-claim.messages, -claim.bytes));
    }
}
