package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;

/** What all of a broker's operators share. Thread-safe. */
public final class Office {
    final Workings broker;
    final Listings listings;
    final Examination examination;
    final Jobs jobs;
    final Reloads reloads;
    final BackupDesk backups;

    public Office(Workings broker) {
        this.broker = broker;
        jobs = new Jobs(broker.turns());
        backups = new BackupDesk(broker);
        reloads = new Reloads(broker);
        listings = new Listings(broker);
        examination = new Examination(broker);
    }

    public BrokerAdministration open(Permissions permissions, String from) {
        return new BrokerAdministration(this, permissions, new Audit(permissions.user(), from));
    }

    public void close() {
        jobs.endAll(job -> true, "the broker stopped");
        backups.endIf(owner -> true, "the broker stopped");
    }
}
