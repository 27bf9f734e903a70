package io.ferrymq.broker.routing;

import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;

/**
 * Refuses producers before the index of waiting messages fills the heap. Those that feed a large backlog are refused
 * first, so that a consumer that has stopped does not stop other destinations. Guarded by {@link Turns}.
 */
public final class IndexLimit {
    /** The store has a row for each entry, and a backlog for each message. */
    private static final int ROW_BYTES = 25;

    /** What a delayed or a staged message takes beside its rows. */
    private static final int OBJECT_BYTES = 130;

    private final long limitBytes;

    /** Beyond the limit, for backlogs that are not large. */
    private final long reserveBytes;

    private final Ledger ledger;
    private final Inventory inventory;
    private final Router router;
    private long stagedCount;

    public IndexLimit(long limitBytes, Ledger ledger, Inventory inventory, Router router) {
        this.limitBytes = limitBytes;
        this.ledger = ledger;
        this.inventory = inventory;
        this.router = router;
        reserveBytes = limitBytes / 8;
    }

    public void noteStaged(int change) {
        stagedCount += change;
    }

    public void checkRoomIn(Address destination) throws BrokerException {
        long excess = ROW_BYTES * (ledger.entryCount() + inventory.messageCount())
                + OBJECT_BYTES * (inventory.delayedCount() + stagedCount)
                - limitBytes;
        if (excess > reserveBytes || (excess > 0 && router.leadsToLargeBacklog(destination))) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "The " + destination + " takes no new messages, because the "
                            + (inventory.messageCount() + stagedCount)
                            + " that wait in the broker have used up its indexLimit of " + limitBytes
                            + " bytes. Consume some, or give the broker more memory; it then carries on by itself.");
        }
    }
}
