package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.forwarding.RouteEnd;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.wire.Command;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A route's end at a remote broker, for as long as one line lasts. Thread-safe. */
abstract class RemoteEnd implements RouteEnd {
    final Line line;
    final Runnable onReady;
    private final BrokerUrl url;
    private volatile @Nullable BrokerException refusal;

    RemoteEnd(BrokerUrl url, Line line, Runnable onReady) {
        this.url = url;
        this.line = line;
        this.onReady = onReady;
    }

    @Override
    public void check() throws BrokerException {
        BrokerException refused = refusal;
        if (refused != null) {
            throw refused;
        }
        IOException loss = line.loss();
        if (loss != null) {
            throw lost(loss);
        }
    }

    /** The broker has refused a request that awaited no reply, or has given up on the route. */
    void refused(BrokerException cause) {
        refusal = cause;
        onReady.run();
    }

    ByteBuffer call(Command command) throws BrokerException {
        try {
            return line.call(command);
        } catch (IOException e) {
            throw lost(e);
        }
    }

    BrokerException lost(Throwable cause) {
        return new BrokerException(
                BrokerException.Reason.UNAVAILABLE,
                "Lost the connection to " + url + " (" + cause.getMessage() + ").",
                cause);
    }
}
