package io.ferrymq.faults;

/** The first bytes of the frames that tests aim at. A one-phase XA commit is a COMMIT, and a second phase a FINISH. */
public enum CommandCode {
    /** A piece of any command that is too large for one frame. */
    FRAGMENT(0),
    OPEN_FEED(10),
    UNSUBSCRIBE(15),
    SEND(17),
    STAGE(18),
    ACKNOWLEDGE(19),
    COMMIT(21),
    ROLLBACK(22),
    PREPARE(23),
    FINISH(24),
    RECOVER(25),
    ADMINISTER(26),
    CLAIM_TARGET(29),
    RESOLVE(30),
    START_RUN(31),
    SETTLE(32),
    APPEND(33);

    final int code;

    CommandCode(int code) {
        this.code = code;
    }
}
