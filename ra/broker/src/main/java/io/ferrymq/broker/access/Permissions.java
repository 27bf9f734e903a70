package io.ferrymq.broker.access;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One user's rights, each for the destinations that its patterns cover. Immutable. */
public record Permissions(String user, Map<Right, List<NamePattern>> patterns) {
    private static final List<NamePattern> EVERYTHING = List.of(NamePattern.of("#"));

    /** Stands for the whole broker, since only a right to everything covers it. */
    public static final Address WHOLE_BROKER = Address.topic(NamePattern.ANY_WORDS);

    /** What every link has while the broker has no users. */
    public static final Permissions OPEN = new Permissions(
            "", Map.of(Right.SEND, EVERYTHING, Right.CONSUME, EVERYTHING, Right.ADMINISTER, EVERYTHING));

    /** Reads patterns with commas between them. */
    public static List<NamePattern> parse(String patterns) {
        return Arrays.stream(patterns.split(","))
                .map(String::strip)
                .filter(pattern -> !pattern.isEmpty())
                .map(NamePattern::of)
                .toList();
    }

    public String describe(Right right) {
        return patternsFor(right).stream().map(NamePattern::toString).collect(Collectors.joining(", "));
    }

    /** A wildcard subscription is allowed only if all that it could ever match is. */
    public boolean allows(Right right, Address destination) {
        if (right == Right.OBSERVE && allows(Right.ADMINISTER, destination)) {
            return true;
        }
        List<NamePattern> granted = patternsFor(right);
        if (granted.equals(EVERYTHING)) {
            return true;
        }
        NamePattern wanted = NamePattern.of(destination.name());
        return granted.stream().anyMatch(pattern -> pattern.covers(wanted));
    }

    public void check(Right right, Address destination) throws BrokerException {
        if (!allows(right, destination)) {
            throw new BrokerException(
                    BrokerException.Reason.NOT_ALLOWED,
                    "The user " + Text.quote(user) + " has no " + right.word() + " permission for "
                            + Text.quote(destination.name()) + ".");
        }
    }

    /**
     * Tells whether the user may take over what another has under way at a destination. What was begun while the broker
     * had no users belongs to whoever has the right to do it.
     */
    public boolean mayActFor(String owner, Right right, Address destination) {
        return user.equals(owner)
                || allows(Right.ADMINISTER, destination)
                || (owner.isEmpty() && allows(right, destination));
    }

    private List<NamePattern> patternsFor(Right right) {
        return patterns.getOrDefault(right, List.of());
    }
}
