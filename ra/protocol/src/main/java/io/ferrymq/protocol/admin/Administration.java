package io.ferrymq.protocol.admin;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Page.Bookmark;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.message.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A broker as one user may administer it. Thread-safe. Times are epoch milliseconds, with zero for none.
 *
 * <p>Seeing needs the {@code observe} permission, reading a queue's messages {@code consume} as well, and changing
 * {@code administer}, which includes both. Lists leave out what the user may not see. What concerns the whole broker
 * needs the permission for {@code #}. A change is durable when its call returns, and leaves one line in the log
 * {@code io.ferrymq.audit}, even if it is refused.
 *
 * <p>A {@link BrokerException} has a message for the operator. Its reason is {@code INVALID_DESTINATION} for something
 * that does not exist, and {@code OUTCOME_UNKNOWN} if the connection was lost during a change. Calls may wait for the
 * disk, so they do not belong on an event loop.
 *
 * <p>The abstract methods cross a network by their names and types, which may be primitives, strings, byte arrays,
 * UUIDs, enums, and records and lists of these, and no two have one name. Default methods run on the caller's side.
 */
public interface Administration {
    /** The most rows or messages in one page. */
    int MOST_PER_PAGE = 1000;

    /** The most of a body that a preview shows. */
    int MOST_PREVIEW_BYTES = 1 << 20;

    /** Returns the broker as the link's user may administer it, for as long as the link is open. */
    static Administration of(Link link) {
        return ((AdministeredLink) link).administration();
    }

    @ReadOnly
    Overview overview() throws BrokerException;

    /** Needs no permission, names no destination, and answers even if the broker has stopped to protect its data. */
    @ReadOnly
    Health health() throws BrokerException;

    @ReadOnly
    Listing<BacklogInfo> backlogs(BacklogQuery query) throws BrokerException;

    @ReadOnly
    BacklogInfo backlog(BacklogId id) throws BrokerException;

    /** Lists by name the topics that were created or have subscriptions, and the patterns that are subscribed to. */
    @ReadOnly
    Listing<TopicInfo> topics(Window window) throws BrokerException;

    /** Lists the oldest first. The window's text is looked for in the user, the address and the client ID. */
    @ReadOnly
    Listing<ConnectionInfo> connections(Window window) throws BrokerException;

    /** Lists by name the message-driven beans that are connected, in whichever server they run. */
    @ReadOnly
    List<BeanInfo> beans() throws BrokerException;

    /** Lists the routes of the broker's bridges: by bridge, the pushes first, and then as its file has them. */
    @ReadOnly
    List<RouteInfo> bridges() throws BrokerException;

    /** Lists the nodes of a replicated broker by name, and none for any other. */
    @ReadOnly
    List<NodeInfo> nodes() throws BrokerException;

    /**
     * Removes a node, adds one, or does both in one step. It returns once a new node has caught up.
     *
     * @param leaving a node's name, or empty
     * @param joining {@code ID=HOST:PORT} of a node that is running, or empty
     */
    void changeNodes(String leaving, String joining) throws BrokerException;

    /**
     * Begins to pass the lead to a node. That ends all connections, perhaps before this has answered.
     *
     * @param successor a node's name, or empty for the one that has come furthest
     */
    void handOver(String successor) throws BrokerException;

    /** Lists the prepared branches and the heuristic outcomes, the oldest first. The text is looked for in the Xid. */
    @ReadOnly
    Listing<BranchInfo> branches(Window window) throws BrokerException;

    /**
     * Looks at a stretch of the waiting and delayed messages, in delivery order. It leaves them as they are. A page may
     * be short or empty even though there is more; {@link #search} fills it.
     *
     * @param after {@link Bookmark#FRONT}, or the {@code next} of the page before
     * @param previewBytes how much of each body to show, up to {@link #MOST_PREVIEW_BYTES}
     */
    @ReadOnly
    MessagePage browse(Selection selection, Bookmark after, int limit, int previewBytes) throws BrokerException;

    /** Like {@link #browse}, but goes on until the page is full or the backlog ends, however long that takes. */
    default MessagePage search(Selection selection, Bookmark after, int limit, int previewBytes)
            throws BrokerException {
        List<MessageInfo> found = new ArrayList<>();
        long examined = 0;
        Bookmark next = after;
        do {
            MessagePage page = browse(selection, next, limit - found.size(), previewBytes);
            found.addAll(page.messages());
            examined += page.examined();
            next = page.next();
        } while (next != null && found.size() < limit);
        return new MessagePage(found, examined, next);
    }

    /** Finds a message by its {@code JMSMessageID}. Returns null if it has gone, or is with a consumer. */
    default @Nullable MessageInfo message(BacklogId backlog, String messageId, int previewBytes)
            throws BrokerException {
        Selection selection = Selection.of(backlog).withIds(List.of(messageId));
        List<MessageInfo> found =
                search(selection, Bookmark.FRONT, 1, previewBytes).messages();
        return found.isEmpty() ? null : found.get(0);
    }

    /** Groups a stretch of a queue's dead letters by exception. Other messages are passed over. */
    @ReadOnly
    FailurePage failuresAfter(Selection selection, Bookmark after) throws BrokerException;

    /** Groups all the selected dead letters by exception, the largest group first. It reads every one. */
    default List<FailureGroup> failures(Selection selection) throws BrokerException {
        List<FailureGroup> groups = List.of();
        for (Bookmark next = Bookmark.FRONT; next != null; ) {
            FailurePage page = failuresAfter(selection, next);
            groups = FailureGroup.merge(groups, page.groups());
            next = page.next();
        }
        return groups;
    }

    /** Makes a queue or topic that stays, even while it is unused. Returns false if it was there already. */
    boolean create(Address destination) throws BrokerException;

    /**
     * Deletes a queue or a durable subscription, with its messages. Refuses with {@code IN_USE} while it has consumers,
     * or messages in a transaction.
     */
    void delete(BacklogId id) throws BrokerException;

    /** Deletes a topic that was created. Refuses with {@code IN_USE} while it has subscriptions. */
    void deleteTopic(String name) throws BrokerException;

    /**
     * Stops delivery until {@link #resume}, across restarts too. Sending goes on, and consumers keep what they have
     * prefetched. Returns false if it was paused already.
     */
    boolean pause(BacklogId id) throws BrokerException;

    /** Returns false if it was not paused. */
    boolean resume(BacklogId id) throws BrokerException;

    /**
     * Opens a job, and changes nothing yet. The job covers the messages that are waiting or delayed by now, and gets on
     * only as far as the same user {@linkplain #advance advances} it. It ends with the link that began it, or after two idle minutes.
     */
    Progress begin(Job job) throws BrokerException;

    /** Does the next stretch of a job, which takes a fraction of a second. A refusal ends the job. */
    Progress advance(long jobId) throws BrokerException;

    /** Ends a job early, if it is still open. What it has done stays done. */
    void cancel(long jobId) throws BrokerException;

    /** Does a whole job, and tells the listener of each step. If the listener throws, the job is cancelled. */
    default Progress run(Job job, Consumer<Progress> listener) throws BrokerException {
        Progress progress = begin(job);
        long jobId = progress.jobId();
        try {
            while (!progress.finished()) {
                progress = advance(jobId);
                listener.accept(progress);
            }
            return progress;
        } catch (RuntimeException e) {
            Quietly.run(() -> cancel(jobId));
            throw e;
        }
    }

    /**
     * Commits or rolls back a prepared branch in place of its transaction manager. The outcome is remembered, and
     * reported to the manager as heuristic, until it is forgotten.
     *
     * @param xid as in {@link BranchInfo#xid}; if no such branch is prepared, the reason is {@code UNKNOWN_BRANCH}
     */
    void decide(String xid, boolean commit) throws BrokerException;

    /** Forgets a heuristic outcome. Its transaction manager does so by itself, and needs no permission for it. */
    void forget(String xid) throws BrokerException;

    /** Lists the lines of the broker's file that are in force: the queues' and then the topics', the weakest first. */
    @ReadOnly
    List<PolicyLine> policies() throws BrokerException;

    /**
     * Returns the line that wins for each setting that has one. The destination need not exist.
     *
     * @param destination a queue, or the topic or pattern of a subscription, as in {@link BacklogInfo#source}
     */
    @ReadOnly
    List<PolicyLine> policyOf(Address destination) throws BrokerException;

    /** Reads the policies from the broker's file again, and lists them. If the file has a mistake, nothing changes. */
    List<PolicyLine> reloadPolicies() throws BrokerException;

    /**
     * Begins a backup of the broker as it is now, and returns its size in bytes. One may be under way at a time, and it
     * ends with the link that began it. It needs {@code administer} for the whole broker.
     */
    long beginBackup() throws BrokerException;

    /** Returns the next bytes of the backup's file, about 1 MiB; none at its end. */
    byte[] readBackup() throws BrokerException;

    /** Ends this link's backup, read or not, if it has one. */
    void endBackup() throws BrokerException;
}
