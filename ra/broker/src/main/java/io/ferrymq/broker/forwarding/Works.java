package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.routing.Destinations;
import io.ferrymq.broker.routing.Subscriptions;
import io.ferrymq.broker.transaction.HeldBatches;
import io.ferrymq.broker.transaction.Transactions;
import io.ferrymq.broker.transaction.Transfers;
import io.ferrymq.protocol.link.SizeLimit;

/** The parts of a broker that the ends of routes use. */
public record Works(
        Turns turns,
        Ledger ledger,
        Bodies bodies,
        Inventory inventory,
        Destinations destinations,
        Subscriptions subscriptions,
        Transactions transactions,
        Transfers transfers,
        HeldBatches inDoubt,
        SizeLimit sizeLimit) {}
