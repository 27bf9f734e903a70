package io.ferrymq.broker.admin;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.Text;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Writes the line for each change by one operator: who, from where, what, and the outcome. Immutable. */
record Audit(String user, String from) {
    private static final Logger LOG = System.getLogger("io.ferrymq.audit");
    private static final int MOST_CHARACTERS = 2000;

    /** A change, which is durable when it returns. */
    interface Change<T> {
        T make() throws BrokerException;
    }

    /** Makes a change that returns false if there was nothing to do. */
    boolean of(String what, Change<Boolean> change) throws BrokerException {
        boolean changed = unlessRefused(what, change);
        write(what, changed ? "done" : "nothing to do");
        return changed;
    }

    /** Writes a line only if the change fails. */
    <T> T unlessRefused(String what, Change<T> change) throws BrokerException {
        try {
            return change.make();
        } catch (BrokerException e) {
            write(
                    what,
                    (e.reason() == BrokerException.Reason.OUTCOME_UNKNOWN ? "unknown. " : "refused. ")
                            + e.getMessage());
            throw e;
        }
    }

    void write(String what, String outcome) {
        String who = user.isEmpty() ? "anonymous" : Text.quote(user);
        LOG.log(
                Level.INFO,
                () -> who + " from " + Text.oneLine(from, 200) + ": " + Text.oneLine(what, MOST_CHARACTERS) + ": "
                        + Text.oneLine(outcome, MOST_CHARACTERS));
    }
}
