package io.ferrymq.simulation.model;

import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.simulation.support.Invariant;
import java.util.Arrays;
import java.util.Objects;

/**
 * A message that was sent.
 *
 * @param group zero for none
 * @param deadAfter for a dead letter, how often it had failed; otherwise zero
 */
public record Letter(long number, Envelope envelope, int colour, int group, EncodedMessage message, int deadAfter) {
    static long numberOf(EncodedMessage message) {
        return message.envelope().id().getLeastSignificantBits();
    }

    public boolean isPersistent() {
        return envelope.persistent();
    }

    Letter dead(int failures) {
        return new Letter(number, envelope.withoutExpiration(), colour, group, message, failures);
    }

    /** Returns a dead letter as it is once it has been sent back. */
    Letter revived() {
        EncodedMessage unexpiring = EncodedMessage.encode(
                envelope, message.labels(), message.properties(), message.bodyType(), message.body());
        return new Letter(number, envelope, colour, group, unexpiring.markedAsSeen(), 0);
    }

    boolean hasExpiredBy(long now) {
        return envelope.expiration() != 0 && envelope.expiration() <= now;
    }

    boolean sharesGroupWith(Letter other) {
        return group != 0 && group == other.group;
    }

    /** A move marks what may have been seen, which after a crash is anything. */
    void checkIntact(EncodedMessage delivered, boolean moved) {
        if (deadAfter == 0) {
            Invariant.BODIES_ARE_INTACT.check(
                    Arrays.equals(delivered.bytes(), message.bytes())
                            || (moved
                                    && Arrays.equals(
                                            delivered.bytes(),
                                            message.markedAsSeen().bytes())),
                    () -> this + " has changed");
            return;
        }
        Invariant.BODIES_ARE_INTACT.check(
                delivered.envelope().equals(envelope) && delivered.body().equals(message.body()),
                () -> "the dead letter of " + this + " has changed");
        Object attempts = delivered.properties().get("JMS_FerryAttempts");
        Invariant.ATTEMPTS_STAY_COUNTED.check(
                Objects.equals(attempts, deadAfter),
                () -> this + " died after " + deadAfter + " attempts, and its dead letter says " + attempts);
    }

    @Override
    public String toString() {
        return "m" + number + "(" + envelope.destination() + (isPersistent() ? "" : ", non-persistent") + ", priority "
                + envelope.priority() + (group == 0 ? "" : ", group " + group) + ", " + message.size() + " bytes)";
    }
}
