package io.ferrymq.protocol.forwarding;

import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.List;

/**
 * Messages that a source holds for a route, addressed to its target.
 *
 * @param held must be awaited before the batch goes anywhere
 */
public record Batch(Position position, List<EncodedMessage> messages, Confirmation held) {
    public long bytes() {
        long sum = 0;
        for (EncodedMessage message : messages) {
            sum += message.size();
        }
        return sum;
    }
}
