package io.ferrymq.broker;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.admin.AdministeredLink;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Receipt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** One connection of a client that is on the other side of a network, where replies get lost. Thread-safe. */
public final class ServedLink {
    private final Parts parts;
    private final Tenancy tenancy;
    private final UUID client;
    private final BrokerLink link;
    private final List<Long> applied = new ArrayList<>();

    /**
     * Ends the client's earlier connection, if the broker still has one. Nothing that was sent on that one can take
     * effect any more, so what has been applied by now is final.
     */
    ServedLink(Parts parts, Permissions permissions, UUID client, String address) throws BrokerException {
        this.parts = parts;
        this.client = client;
        tenancy = new Tenancy(parts, permissions, address, this::leave);
        link = new BrokerLink(parts, tenancy, Witness.NONE);
        parts.turns.run(this::takeOver).await();
    }

    public AdministeredLink link() {
        return link;
    }

    public ForwardingLink forwarding() {
        return link;
    }

    /** Like {@link Link#openFeed}, for a caller that must not spend long on one search. */
    public BrokerFeed openFeed(FeedRequest request, Runnable onReady) throws BrokerException {
        return link.openFeed(request, onReady);
    }

    /** Returns the numbers of the client's tracked requests that took effect, and that it has yet to hear of. */
    public List<Long> applied() {
        return applied;
    }

    /**
     * Returns the link for one request whose outcome the client must be able to find out, even after a crash.
     *
     * @param forgetThrough the client has heard the outcome of every request up to this one
     */
    public Link tracking(long number, long forgetThrough) {
        return new BrokerLink(parts, tenancy, new Witness() {
            @Override
            public void check() throws BrokerException {
                parts.outcomes.checkRoom(client, forgetThrough);
            }

            @Override
            public void record() {
                parts.outcomes.record(client, number, forgetThrough);
            }
        });
    }

    /** Gives back many unseen messages in one turn, so that no other consumer gets them out of order. */
    public void putBack(List<Receipt> receipts) throws BrokerException {
        parts.turns.run(() -> parts.transactions.putBack(receipts));
    }

    /** The client has closed its link, and will never ask about an outcome. */
    public void sayGoodbye() throws BrokerException {
        parts.turns.run(() -> {
            tenancy.checkCurrent();
            parts.outcomes.forget(client);
        });
        link.close();
    }

    private void takeOver() throws IOException {
        Tenancy earlier = parts.remoteClients.put(client, tenancy);
        if (earlier != null) {
            earlier.end();
            parts.turns.afterwards(() -> earlier.fail(
                    new BrokerException(BrokerException.Reason.UNAVAILABLE, "The client has connected again.")));
        }
        tenancy.begin();
        applied.addAll(parts.outcomes.clientReturned(client));
    }

    private void leave() {
        parts.turns.runIfRunning(() -> {
            if (parts.remoteClients.remove(client, tenancy)) {
                parts.outcomes.clientLeft(client);
            }
        });
    }
}
