package io.ferrymq.broker.backlog;

import io.ferrymq.protocol.message.EncodedMessage;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each group of a backlog in order, by closing it to other readers while one of its messages is away. A group
 * costs nothing while it is idle, however many messages it has. Owned by its {@link Dispatcher}.
 */
final class Groups {
    private final Map<Integer, Group> busy = new HashMap<>(0);

    boolean isBusy(QueuedMessage message) {
        return busyGroupOf(message) != null;
    }

    /** See {@link Group#admits}. The reader must have a cursor if the group is busy. */
    boolean admits(Reader reader, QueuedMessage message) {
        Group group = busyGroupOf(message);
        if (group == null) {
            return true;
        }
        boolean admitted = group.admits(reader, Place.of(message));
        dropIfIdle(message, group);
        return admitted;
    }

    /** See {@link Group#hold}. */
    void hold(QueuedMessage message, @Nullable Reader nextFor) {
        if (message.group != EncodedMessage.NO_GROUP) {
            busy.computeIfAbsent(message.group, unused -> new Group()).hold(message, nextFor);
        }
    }

    /** Notes that the message has come back or ended, and tells whether a reader may now find more. */
    boolean release(QueuedMessage message) {
        Group group = busyGroupOf(message);
        if (group == null) {
            return false;
        }
        group.release(message);
        return !dropIfIdle(message, group);
    }

    /** Tells whether another reader may now find more. */
    boolean noteDetached(Reader reader) {
        busy.values().forEach(group -> group.noteDetached(reader));
        busy.values().removeIf(Group::isIdle);
        return !busy.isEmpty();
    }

    private @Nullable Group busyGroupOf(QueuedMessage message) {
        return message.group == EncodedMessage.NO_GROUP ? null : busy.get(message.group);
    }

    private boolean dropIfIdle(QueuedMessage message, Group group) {
        return group.isIdle() && busy.remove(message.group, group);
    }
}
