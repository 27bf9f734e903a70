package io.ferrymq.protocol.link;

/** Stands for one delivery until a {@link UnitOfWork} settles it. Till then nobody else gets the message. */
public interface Receipt {
    /** Stands in for the delay of a receipt that has not been {@linkplain #excuse excused}. */
    int NOT_EXCUSED = -1;

    /** The failure of a message for which none was noted. */
    String ROLLED_BACK = "The message's transaction was rolled back.";

    /** Tells whether a failure now would use up the attempts that the destination's policy allows. */
    boolean isLastAttempt();

    /** Says why handling the message failed, for the dead letter that it may become. */
    void noteFailure(String failure);

    /** Makes a rollback count no attempt: the message comes again after this delay, marked as redelivered. */
    void excuse(int delayMillis);
}
