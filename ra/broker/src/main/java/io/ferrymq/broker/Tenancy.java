package io.ferrymq.broker;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.transaction.Loans;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** All that one link has in the broker, and that ends with it. Guarded by {@link Turns}. */
final class Tenancy {
    final Permissions permissions;
    final Loans loans = new Loans();
    final Set<BrokerFeed> feeds = new LinkedHashSet<>();
    final CompletableFuture<BrokerException> failure = new CompletableFuture<>();

    private final Parts parts;
    private final Runnable onClose;
    private final Set<Address> temporaries = new HashSet<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private @Nullable String clientId;
    private boolean ended;

    Tenancy(Parts parts, Permissions permissions, Runnable onClose) {
        this.parts = parts;
        this.permissions = permissions;
        this.onClose = onClose;
    }

    void checkCurrent() throws BrokerException {
        if (ended) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "The connection is closed.");
        }
    }

    /** Like {@link #createTemporary}, this may be repeated by a client that did not hear the reply. */
    void claimClientId(String id) throws BrokerException {
        Names.checkClientId(id);
        if (id.equals(clientId)) {
            return;
        }
        if (!parts.clientIds.add(id)) {
            throw new BrokerException(
                    BrokerException.Reason.INVALID_CLIENT_ID,
                    "Another connection has the client ID " + Text.quote(id) + ".");
        }
        releaseClientId();
        clientId = id;
    }

    void releaseClientId() {
        parts.clientIds.remove(clientId);
        clientId = null;
    }

    void createTemporary(Address address) throws BrokerException {
        if (!temporaries.contains(address)) {
            parts.destinations.createTemporary(address, permissions.user());
            temporaries.add(address);
        }
    }

    void deleteTemporary(Address address) throws BrokerException {
        checkOwns(address);
        if (parts.destinations.hasConsumers(address)) {
            throw new BrokerException(
                    BrokerException.Reason.IN_USE, "The " + address + " still has a consumer. Close it first.");
        }
        temporaries.remove(address);
        parts.destinations.deleteTemporary(address);
    }

    /** A temporary destination is read by its own connection alone, which needs no permission for that. */
    void checkMayConsume(Address source) throws BrokerException {
        if (source.isTemporary()) {
            checkOwns(source);
        } else {
            permissions.check(Right.CONSUME, source);
        }
    }

    /** Ends it all, within the current turn. */
    void end() throws IOException {
        ended = true;
        parts.tenancies.remove(this);
        List.copyOf(feeds).forEach(BrokerFeed::detach);
        parts.transactions.abandon(loans);
        temporaries.forEach(parts.destinations::deleteTemporary);
        temporaries.clear();
        releaseClientId();
    }

    /** Called between turns. */
    void close() {
        if (closed.compareAndSet(false, true)) {
            parts.turns.runIfRunning(this::end);
            onClose.run();
        }
    }

    /** Called between turns. */
    void fail(BrokerException cause) {
        if (!closed.get()) {
            failure.complete(cause);
        }
    }

    private void checkOwns(Address temporary) throws BrokerException {
        if (!temporaries.contains(temporary)) {
            parts.destinations.checkExists(temporary);
            throw Names.invalid("The " + temporary + " belongs to another connection; others may only send to it.");
        }
    }
}
