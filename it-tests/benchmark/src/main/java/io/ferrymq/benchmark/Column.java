package io.ferrymq.benchmark;

/** A column of rates in the {@link Table}. */
public enum Column {
    FERRY("Ferry", false),
    FERRY_SCRAPED("Ferry, scraped", false),
    ARTEMIS("Artemis", true),
    ACTIVEMQ("ActiveMQ", true),
    OPENMQ("OpenMQ", true),
    OPENMQ_WITHOUT_SYNCS("OpenMQ, no syncs", false),
    LIMIT("Limit", false);

    final String heading;
    final boolean isSyncingPeer;

    Column(String heading, boolean isSyncingPeer) {
        this.heading = heading;
        this.isSyncingPeer = isSyncingPeer;
    }
}
