package io.ferrymq.jms.message.rehearsal;

/** The stream that a stand-in is read from implements this. */
public interface Deadline {
    /** Throws if the reading has taken too long. */
    void checkTime();
}
