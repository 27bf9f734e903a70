package io.ferrymq.broker.transaction;

import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.protocol.link.Staged;

/** A message that waits for its unit of work. Compared by identity. */
final class StagedParcel implements Staged {
    final Loans loans;
    final Parcel parcel;

    StagedParcel(Loans loans, Parcel parcel) {
        this.loans = loans;
        this.parcel = parcel;
    }
}
