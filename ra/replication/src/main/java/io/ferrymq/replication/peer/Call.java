package io.ferrymq.replication.peer;

import java.net.ProtocolException;
import java.time.Duration;

/** What one node can ask of another. */
public enum Call {
    LOG_IN(0, 10),
    INTRODUCE(1, 2),
    INVITE(2, 20),
    VOTE(3, 1),
    APPEND(4, 5),
    START_ELECTION(5, 1),
    BEGIN_COPY(6, 10),
    COPY(7, 60),
    INSTALL(8, 30),
    VOTE_FOR_SUCCESSOR(9, 1);

    final int code;

    /** After this long without an answer, the caller drops the connection. */
    final Duration patience;

    Call(int code, int patienceSeconds) {
        this.code = code;
        patience = Duration.ofSeconds(patienceSeconds);
    }

    static Call withCode(int code) throws ProtocolException {
        for (Call call : values()) {
            if (call.code == code) {
                return call;
            }
        }
        throw new ProtocolException("there is no call with the code " + code);
    }
}
