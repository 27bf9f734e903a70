package io.ferrymq.broker.routing;

import io.ferrymq.broker.backlog.Identity;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.message.Address;

/** A queue, which enters the store with its first persistent message. Guarded by {@link Turns}. */
final class QueueIdentity implements Identity {
    private final Address address;
    private final Ledger ledger;
    private long entryKey;

    QueueIdentity(Address address, Ledger ledger, long entryKey) {
        this.address = address;
        this.ledger = ledger;
        this.entryKey = entryKey;
    }

    @Override
    public BacklogId id() {
        return new BacklogId(isDurable() ? BacklogId.Kind.QUEUE : BacklogId.Kind.TEMPORARY_QUEUE, address.name(), "");
    }

    @Override
    public Address source() {
        return address;
    }

    @Override
    public String name() {
        return address.name();
    }

    @Override
    public boolean isDurable() {
        return !address.isTemporary();
    }

    @Override
    public long entryKey() {
        if (entryKey == Ledger.NO_KEY) {
            entryKey = ledger.put(new Entry.Queue(address.name()));
        }
        return entryKey;
    }

    void removeEntry() {
        ledger.remove(entryKey);
    }
}
