package io.ferrymq.server.bridge.foreign;

import java.io.Serial;

/** A message can never cross the bridge as it is set up, so it goes to a dead-letter queue at its source. */
final class Unfit extends Exception {
    @Serial
    private static final long serialVersionUID = 1;

    Unfit(String reason) {
        super(reason);
    }

    Unfit(String reason, Exception cause) {
        super(reason + ": " + cause.getMessage(), cause);
    }

    static Unfit object(Provider provider) {
        return new Unfit("It is an ObjectMessage, which only deserializing it could convert. To allow that, set "
                + provider.lineOf(ForeignBridgeKind.DESERIALIZES) + " to deserialize");
    }
}
