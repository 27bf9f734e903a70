package io.ferrymq.broker.transaction;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.protocol.message.Address;
import java.util.List;

/** A unit of work that the broker has taken over from its links, and that must now commit or roll back. */
public record Transaction(List<Parcel> sends, List<BrokerReceipt> receipts) {

    /** Tells whether the user could have done all of this work, or administers the destinations that they could not. */
    boolean isWithin(Permissions permissions) {
        return sends.stream().allMatch(parcel -> allows(permissions, Right.SEND, parcel.destination()))
                && receipts.stream()
                        .allMatch(receipt -> allows(
                                permissions,
                                Right.CONSUME,
                                receipt.message.backlog().identity().source()));
    }

    private static boolean allows(Permissions permissions, Right right, Address destination) {
        return destination.isTemporary()
                || permissions.allows(right, destination)
                || permissions.allows(Right.ADMINISTER, destination);
    }
}
