package io.ferrymq.broker.forwarding;

import io.ferrymq.protocol.message.Address;
import java.util.UUID;

/** The marks in a message's trail: 64-bit FNV-1a hashes, which are part of the stored format. */
public final class Marks {
    private static final long BASIS = 0xcbf29ce484222325L;
    private static final long PRIME = 0x100000001b3L;

    private Marks() {}

    /** Returns the mark of one broker's queue or topic. */
    public static long of(UUID site, Address destination) {
        return of(destination) ^ site.getMostSignificantBits() ^ site.getLeastSignificantBits();
    }

    static long of(Address destination) {
        long hash = (BASIS ^ (destination.isTopic() ? 1 : 0)) * PRIME;
        String name = destination.name();
        for (int at = 0; at < name.length(); at++) {
            hash = (hash ^ name.charAt(at)) * PRIME;
        }
        return hash;
    }
}
