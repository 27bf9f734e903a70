package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;
import java.util.List;

/** What all of a broker's operators share. Thread-safe. */
public final class Office {
    final Workings broker;
    final Listings listings;
    final Examination examination;
    final Jobs jobs;
    final Reloads reloads;
    final BackupDesk backups;

    private volatile List<BridgeRoute> routes = List.of();

    public Office(Workings broker) {
        this.broker = broker;
        jobs = new Jobs(broker.turns());
        backups = new BackupDesk(broker);
        reloads = new Reloads(broker);
        listings = new Listings(broker);
        examination = new Examination(broker, this::routes);
    }

    public BrokerAdministration open(Permissions permissions, String from) {
        return new BrokerAdministration(this, permissions, new Audit(permissions.user(), from));
    }

    public void showRoutes(List<? extends BridgeRoute> all) {
        routes = List.copyOf(all);
    }

    List<BridgeRoute> routes() {
        return routes;
    }

    public void close() {
        jobs.endAll(job -> true, "the broker stopped");
        backups.endIf(owner -> true, "the broker stopped");
    }
}
