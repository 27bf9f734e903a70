package io.ferrymq.jms;

import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** How a session settles what it sends and receives, when no transaction manager does. */
enum SessionMode {
    TRANSACTED(Session.SESSION_TRANSACTED),
    AUTO(Session.AUTO_ACKNOWLEDGE),
    CLIENT(Session.CLIENT_ACKNOWLEDGE),
    DUPS_OK(Session.DUPS_OK_ACKNOWLEDGE),
    XA(Session.SESSION_TRANSACTED);

    final int code;

    SessionMode(int code) {
        this.code = code;
    }

    static SessionMode of(int code) throws JMSException {
        return switch (code) {
            case Session.SESSION_TRANSACTED -> TRANSACTED;
            case Session.AUTO_ACKNOWLEDGE -> AUTO;
            case Session.CLIENT_ACKNOWLEDGE -> CLIENT;
            case Session.DUPS_OK_ACKNOWLEDGE -> DUPS_OK;
            default ->
                throw new JMSException("The session mode is " + code + ". It must be SESSION_TRANSACTED,"
                        + " AUTO_ACKNOWLEDGE, CLIENT_ACKNOWLEDGE or DUPS_OK_ACKNOWLEDGE.");
        };
    }

    /** A container ignores all but the choice between the two automatic modes, so no value is wrong there. */
    static SessionMode of(int code, Host host) throws JMSException {
        return host.isContainer() && code != Session.DUPS_OK_ACKNOWLEDGE ? AUTO : of(code);
    }

    static SessionMode of(boolean transacted, int code, Host host) throws JMSException {
        if (!transacted && code == Session.SESSION_TRANSACTED && !host.isContainer()) {
            throw new JMSException("A session that is not transacted needs an acknowledgement mode.");
        }
        return of(transacted ? Session.SESSION_TRANSACTED : code, host);
    }
}
