package io.ferrymq.protocol.admin;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The dead letters that failed in one way.
 *
 * @param exception the class of the exception, or the failure itself if it names none
 * @param firstSentAt the earliest {@code JMSTimestamp} among them
 * @param exampleId the first of them, whose whole failure is {@code exampleFailure}
 */
public record FailureGroup(
        String exception, long count, long firstSentAt, long lastSentAt, String exampleId, String exampleFailure) {
    /** Joins the groups of two stretches, and puts the largest first. Only the 1,000 largest are kept. */
    public static List<FailureGroup> merge(List<FailureGroup> earlier, List<FailureGroup> later) {
        Map<String, FailureGroup> groups = new LinkedHashMap<>();
        Stream.concat(earlier.stream(), later.stream())
                .forEach(group -> groups.merge(group.exception, group, FailureGroup::followedBy));
        return groups.values().stream()
                .sorted(Comparator.comparingLong(FailureGroup::count).reversed())
                .limit(Administration.MOST_PER_PAGE)
                .toList();
    }

    private FailureGroup followedBy(FailureGroup later) {
        return new FailureGroup(
                exception,
                count + later.count,
                Math.min(firstSentAt, later.firstSentAt),
                Math.max(lastSentAt, later.lastSentAt),
                exampleId,
                exampleFailure);
    }
}
