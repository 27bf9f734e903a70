package io.ferrymq.protocol.link;

/** Stands for one delivery until a {@link UnitOfWork} settles it. Till then nobody else gets the message. */
public interface Receipt {

    /** Says why handling the message failed, for the dead letter that it may become. */
    void noteFailure(String failure);
}
