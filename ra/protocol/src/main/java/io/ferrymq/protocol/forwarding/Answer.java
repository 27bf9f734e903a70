package io.ferrymq.protocol.forwarding;

import io.ferrymq.protocol.link.Confirmation;

/** What a target makes of a batch. */
public interface Answer extends Confirmation {
    /** Tells whether {@link #await} would wait for nothing but a disk. If not, the end's {@code onReady} runs when it is so. */
    default boolean isAtHand() {
        return true;
    }
}
