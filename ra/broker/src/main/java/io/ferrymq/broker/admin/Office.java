package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;

/** What all of a broker's operators share. Thread-safe. */
public final class Office {
    final Workings broker;
    final Listings listings;
    final Examination examination;
    final Jobs jobs;

    public Office(Workings broker) {
        this.broker = broker;
        jobs = new Jobs(broker.turns());
        listings = new Listings(broker);
        examination = new Examination(broker);
    }

    public BrokerAdministration open(Permissions permissions, String from) {
        return new BrokerAdministration(this, permissions, new Audit(permissions.user(), from));
    }

    public void close() {
        jobs.endAll(job -> true, "the broker stopped");
    }
}
