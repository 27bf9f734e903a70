package io.ferrymq.jms;

import jakarta.jms.JMSException;
import java.util.Locale;

/** Which of the three faces of a connection or a session an application asked for. */
public enum Domain {
    ANY,
    QUEUES,
    TOPICS;

    void checkCovers(Domain needed, String method) throws JMSException {
        if (this != ANY && this != needed) {
            throw Errors.illegalState(
                    method + " is for " + needed.describe() + ", and this object is for " + describe() + ".");
        }
    }

    private String describe() {
        return name().toLowerCase(Locale.ROOT);
    }
}
