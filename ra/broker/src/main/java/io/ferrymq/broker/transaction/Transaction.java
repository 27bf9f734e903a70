package io.ferrymq.broker.transaction;

import io.ferrymq.broker.routing.Parcel;
import java.util.List;

/**
 * A unit of work that the broker has taken over from its links, and that must now commit or roll back.
 *
 * @param copies how many messages a commit would put in backlogs, at most
 */
public record Transaction(List<Parcel> sends, List<BrokerReceipt> receipts, long copies) {}
