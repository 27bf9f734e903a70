package io.ferrymq.protocol.admin;

import java.util.List;

/**
 * Some of a backlog's messages: those that meet every condition that is not empty.
 *
 * @param ids values of {@code JMSMessageID}, up to {@link Administration#MOST_PER_PAGE}
 * @param exception as in {@link FailureGroup#exception}
 */
public record Selection(BacklogId backlog, String selector, List<String> ids, String exception) {
    /** Selects all its messages. */
    public static Selection of(BacklogId backlog) {
        return new Selection(backlog, "", List.of(), "");
    }

    public Selection withSelector(String other) {
        return new Selection(backlog, other, ids, exception);
    }

    public Selection withIds(List<String> others) {
        return new Selection(backlog, selector, others, exception);
    }

    public Selection withException(String other) {
        return new Selection(backlog, selector, ids, other);
    }
}
