package io.ferrymq.protocol.forwarding;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.message.ByteWriter;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Names a batch that its source holds, which is logged, and shown to operators, as a prepared branch. */
public record BatchId(RouteId route, Position position) {
    /** Returns null for a transaction manager's branch. */
    public static @Nullable BatchId in(BranchId branch) {
        if (!branch.isOfBridge()) {
            return null;
        }
        try {
            return new BatchId(
                    RouteId.read(ByteBuffer.wrap(branch.getGlobalTransactionId())),
                    Position.read(ByteBuffer.wrap(branch.getBranchQualifier())));
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            return null;
        }
    }

    public BranchId toBranch() {
        ByteWriter transaction = new ByteWriter(64);
        route.write(transaction);
        ByteWriter qualifier = new ByteWriter(2 * Long.BYTES);
        position.write(qualifier);
        return BranchId.ofBridge(transaction.toArray(), qualifier.toArray());
    }
}
