package io.ferrymq.server.stomp;

import io.ferrymq.protocol.support.Text;
import java.util.List;

/** What a client's frame begins with. */
enum Command {
    SEND,
    ACK,
    NACK,
    BEGIN,
    COMMIT,
    ABORT,
    SUBSCRIBE,
    UNSUBSCRIBE,
    CONNECT,
    STOMP,
    DISCONNECT;

    private static final List<Command> ALL = List.of(values());

    /** A page in a browser can send a request to any port, but cannot choose its first line, so it ends here. */
    static Command named(String line) throws FrameException {
        for (Command command : ALL) {
            if (command.name().equals(line)) {
                return command;
            }
        }
        throw new FrameException(
                line.contains(" HTTP/")
                        ? "This port is for STOMP, not HTTP. The WebSocket is at /stomp on the broker's HTTP port."
                        : Text.quote(line) + " is not a command. A client's frame begins with one of " + ALL + ".");
    }

    boolean logsIn() {
        return this == CONNECT || this == STOMP;
    }
}
