package io.ferrymq.benchmark.bridge;

import io.ferrymq.benchmark.Labelled;
import io.ferrymq.benchmark.wire.Variant;

/** A variant of this suite: two brokers of one provider, and the bridge between them, under one set of settings. */
enum Pair implements Labelled {
    FERRY(Variant.FERRY),
    ARTEMIS(Variant.ARTEMIS),
    ARTEMIS_NIO(Variant.ARTEMIS_NIO),
    ARTEMIS_ASYNCIO(Variant.ARTEMIS_ASYNCIO),
    /** Its journal gathers for longer, which suits a backlog better than a producer that waits. */
    ARTEMIS_STREAMING(Variant.ARTEMIS_ASYNCIO);

    /** The variant over TCP whose clients and column it shares. */
    final Variant like;

    Pair(Variant like) {
        this.like = like;
    }

    static Pair labelled(String label) {
        return Labelled.find(Pair.class, label);
    }
}
