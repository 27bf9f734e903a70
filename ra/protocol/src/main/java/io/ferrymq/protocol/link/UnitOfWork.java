package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.EncodedMessage;
import java.util.List;

/** Sends and acknowledgements that succeed or fail together. The staged messages were sent before the others. */
public record UnitOfWork(List<Staged> staged, List<EncodedMessage> sends, List<Receipt> receipts) {

    public static UnitOfWork sending(EncodedMessage message) {
        return new UnitOfWork(List.of(), List.of(message), List.of());
    }

    public static UnitOfWork receiving(List<Receipt> receipts) {
        return new UnitOfWork(List.of(), List.of(), receipts);
    }

    public boolean isEmpty() {
        return staged.isEmpty() && sends.isEmpty() && receipts.isEmpty();
    }
}
