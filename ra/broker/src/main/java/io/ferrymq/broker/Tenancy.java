package io.ferrymq.broker;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.admin.BrokerAdministration;
import io.ferrymq.broker.admin.Tenant;
import io.ferrymq.broker.backlog.Identity;
import io.ferrymq.broker.forwarding.End;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.transaction.Loans;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.admin.ConnectionInfo;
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
final class Tenancy implements Tenant {
    final Permissions permissions;
    final Loans loans = new Loans();
    final Set<BrokerFeed> feeds = new LinkedHashSet<>();
    final CompletableFuture<BrokerException> failure = new CompletableFuture<>();

    private final Parts parts;
    private final String address;
    private final Runnable onClose;
    private final Set<Address> temporaries = new HashSet<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private @Nullable String clientId;
    private @Nullable End routeEnd;
    private boolean ended;
    private long number;
    private long connectedAt;
    private volatile @Nullable BeanReport bean;

    /** Guarded by this object's monitor. */
    private @Nullable BrokerAdministration administration;

    Tenancy(Parts parts, Permissions permissions, String address, Runnable onClose) {
        this.parts = parts;
        this.permissions = permissions;
        this.address = address;
        this.onClose = onClose;
    }

    void begin() {
        number = ++parts.lastTenancyNumber;
        connectedAt = parts.turns.now();
        parts.tenancies.add(this);
    }

    @Override
    public ConnectionInfo describe() {
        return new ConnectionInfo(
                number,
                permissions.user(),
                address,
                requireNonNullElse(clientId, ""),
                connectedAt,
                feeds.size(),
                loans.receiptCount());
    }

    @Override
    public @Nullable Bean bean() {
        BeanReport report = bean;
        if (report == null || feeds.isEmpty()) {
            return null;
        }
        Identity source = feeds.iterator().next().backlog().identity();
        return new Bean(new BeanInfo(number, address, source.id(), report), source.source());
    }

    /** Called between turns. */
    void reportBean(BeanReport report) {
        bean = Tenant.shortened(report);
    }

    /** Called between turns. */
    synchronized Administration administration() {
        if (administration == null) {
            administration = parts.office().open(permissions, address);
        }
        if (closed.get()) {
            administration.close();
        }
        return administration;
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

    /** Gives up the end of a route that it had, if any. */
    void setRouteEnd(@Nullable End next) {
        if (routeEnd != null) {
            routeEnd.end("The connection has given up the route.");
        }
        routeEnd = next;
    }

    /** Ends it all, within the current turn. */
    void end() throws IOException {
        ended = true;
        parts.tenancies.remove(this);
        List.copyOf(feeds).forEach(BrokerFeed::detach);
        setRouteEnd(null);
        parts.transactions.abandon(loans);
        temporaries.forEach(parts.destinations::deleteTemporary);
        temporaries.clear();
        releaseClientId();
    }

    /** Called between turns. */
    void close() {
        if (closed.compareAndSet(false, true)) {
            parts.turns.runIfRunning(this::end);
            closeAdministration();
            onClose.run();
        }
    }

    /** Called between turns. */
    void fail(BrokerException cause) {
        if (!closed.get()) {
            failure.complete(cause);
        }
    }

    private synchronized void closeAdministration() {
        if (administration != null) {
            administration.close();
        }
    }

    private void checkOwns(Address temporary) throws BrokerException {
        if (!temporaries.contains(temporary)) {
            parts.destinations.checkExists(temporary);
            throw Names.invalid("The " + temporary + " belongs to another connection; others may only send to it.");
        }
    }
}
