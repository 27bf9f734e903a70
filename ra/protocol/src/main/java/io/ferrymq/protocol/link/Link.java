package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * One connection to a broker. Thread-safe.
 *
 * <p>A link holds no open transaction. The client collects a {@link UnitOfWork} and hands it over whole. A unit may draw on any links to one broker.
 */
public interface Link extends AutoCloseable {

    /** Identifies the broker's data, across restarts. */
    UUID storeId();

    SizeLimit sizeLimit();

    /** Tells the listener once if this link stops working for good. Closing the link is not a failure. */
    void onFailure(Consumer<BrokerException> listener);

    /** From now on, a link that loses its connection fails at once, instead of waiting for the broker to come back. */
    default void stopReconnecting() {}

    /** Takes the sole use of a client ID, until it is released or the link closes. */
    void claimClientId(String clientId) throws BrokerException;

    void releaseClientId() throws BrokerException;

    /** Refuses a destination that this link may not send to, or a temporary one that is gone. */
    void checkDestination(Address destination) throws BrokerException;

    /** Makes a destination that lasts no longer than this link. */
    void createTemporary(TemporaryKey key) throws BrokerException;

    void deleteTemporary(Address destination) throws BrokerException;

    /**
     * Starts consuming. A durable subscription is on disk when this returns.
     *
     * @param onReady see {@link Feed#watch}; it runs on any thread, and must neither block nor throw
     */
    Feed openFeed(FeedRequest request, Runnable onReady) throws BrokerException;

    void unsubscribe(SubscriptionName subscription) throws BrokerException;

    Page browse(Address queue, String selector, Page.Bookmark after) throws BrokerException;

    /**
     * Sends outside any transaction. Over a network nobody waits for a non-persistent message without a key, and
     * if the broker has no room for it, a later send is refused instead.
     */
    Confirmation send(EncodedMessage message) throws BrokerException;

    /** Sends outside any transaction, and confirms only what the broker has accepted, even if it is not persistent. */
    default Confirmation sendConfirmed(EncodedMessage message) throws BrokerException {
        return send(message);
    }

    /**
     * Acknowledges automatically. If the connection that the message came on is lost, it may be delivered again, and
     * that is no error.
     *
     * @param lazily whether to leave it to become durable soon by itself
     */
    Confirmation acknowledge(Receipt receipt, boolean lazily) throws BrokerException;

    /** Hands the broker a message of a large unit ahead of time, so that the client need not keep it in memory. */
    Staged stage(EncodedMessage message) throws BrokerException;

    /** Sends and acknowledges atomically. After a refusal nothing has changed, and the caller rolls the unit back. */
    Confirmation commit(UnitOfWork unit) throws BrokerException;

    /** Forgets the unit's sends, and counts a failed attempt for each message that it received. */
    Confirmation rollback(UnitOfWork unit) throws BrokerException;

    /** Returns a message that no application saw, without counting an attempt. */
    void putBack(Receipt receipt) throws BrokerException;

    default void putBackAll(List<Delivery> unseen) throws BrokerException {
        for (Delivery delivery : unseen) {
            putBack(delivery.receipt());
        }
    }

    /** Logs the unit, which then outlives this link and cannot be refused its commit. Refuses as a commit does. */
    Confirmation prepare(BranchId branch, UnitOfWork unit) throws BrokerException;

    /** Commits or rolls back a prepared branch. One that an operator has decided is refused, with that outcome. */
    Confirmation finish(BranchId branch, boolean commit) throws BrokerException;

    /** Lists those with a heuristic outcome too. */
    List<BranchId> preparedBranches() throws BrokerException;

    /** Closes the feeds, deletes the temporary destinations, and rolls back whatever was received or staged. */
    @Override
    void close();
}
