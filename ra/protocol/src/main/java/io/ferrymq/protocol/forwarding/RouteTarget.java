package io.ferrymq.protocol.forwarding;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.List;

/** The end of a route that takes batches in. */
public interface RouteTarget extends RouteEnd {
    /** Returns the last batch that had arrived when this end was claimed. That much is on disk. */
    Position position();

    SizeLimit sizeLimit();

    /** Sends the messages and moves the position, in one step. It is refused unless the batch follows the last one. */
    Answer append(Position position, List<EncodedMessage> messages) throws BrokerException;
}
