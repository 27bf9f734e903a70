package io.ferrymq.server.bridge;

import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.admin.RouteInfo.State;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.protocol.support.Text;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.System.Logger.Level;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How a route is doing. It logs each change, and each new kind of error, once. The monitor guards it all.
 *
 * <p>A far end that takes the connection and then refuses the messages would make a route go up and down with each
 * attempt. So after such a run, the next is on trial: it is up only once it has forwarded something, or has lasted.
 */
final class RouteState implements RunReport {
    private static final long TRIAL_MILLIS = 2000;
    private static final int MOST_ERROR_CHARACTERS = 1000;
    private static final int MOST_CAUSES = 5;

    private final Route route;
    private final String farEnd;
    private final Secrets secrets;
    private final LongSupplier clock;
    private final RationedLog log = new RationedLog(Bridges.class);

    private State state = State.CONNECTING;
    private long since;
    private String lastError = "";
    private long lastErrorAt;
    private long forwarded;
    private int failuresInARow;

    /** When the present run connected, or zero if it has not, or has passed its trial. */
    private long onTrialSince;

    private boolean lastRunFailedItsTrial;

    /** When the target began to refuse the present run, or zero. */
    private long heldUpSince;

    RouteState(Route route, String farEnd, Secrets secrets, LongSupplier clock) {
        this.route = route;
        this.farEnd = Text.oneLine(farEnd, MOST_ERROR_CHARACTERS);
        this.secrets = secrets;
        this.clock = clock;
        since = clock.getAsLong();
    }

    @Override
    public synchronized void connected() {
        onTrialSince = clock.getAsLong();
        heldUpSince = 0;
        if (!lastRunFailedItsTrial) {
            becomeUp(onTrialSince);
        }
    }

    @Override
    public synchronized void forwarded(int messages) {
        forwarded += messages;
        if (messages > 0 && (onTrialSince != 0 || heldUpSince != 0)) {
            heldUpSince = 0;
            passTrial(clock.getAsLong());
        }
    }

    /** A full target that is being drained refuses all the time, and that is no outage. */
    @Override
    public synchronized void heldUp(String why) {
        long now = clock.getAsLong();
        onTrialSince = 0;
        lastRunFailedItsTrial = false;
        if (heldUpSince == 0) {
            heldUpSince = now;
        } else if (now - heldUpSince >= TRIAL_MILLIS) {
            becomeDown(why);
        }
    }

    /** Returns how many runs in a row have failed. */
    synchronized int failed(Throwable failure) {
        passTrialIfLasted();
        lastRunFailedItsTrial = onTrialSince != 0;
        onTrialSince = 0;
        heldUpSince = 0;
        // Ferry's own errors hold no password, and a gap where one has a common word would give it away.
        becomeDown(failure instanceof BrokerException ? explain(failure) : secrets.hiddenIn(explain(failure)));
        log.log(Level.DEBUG, () -> secrets.hiddenIn(stackTraceOf(failure)));
        return ++failuresInARow;
    }

    synchronized boolean isDown() {
        passTrialIfLasted();
        return state == State.DOWN;
    }

    synchronized RouteInfo describe(@Nullable BacklogInfo backlog) {
        passTrialIfLasted();
        return new RouteInfo(
                route.bridge(),
                farEnd,
                route.direction().word(),
                route.source(),
                route.target(),
                route.shownSelector(),
                state,
                since,
                lastError,
                lastErrorAt,
                forwarded,
                backlog);
    }

    /** Asked whenever somebody looks, so that an idle route needs no timer. */
    private void passTrialIfLasted() {
        if (onTrialSince != 0 && clock.getAsLong() - onTrialSince >= TRIAL_MILLIS) {
            passTrial(onTrialSince);
        }
    }

    private void passTrial(long upSince) {
        becomeUp(upSince);
        onTrialSince = 0;
        failuresInARow = 0;
    }

    private void becomeUp(long when) {
        if (state != State.UP) {
            state = State.UP;
            since = when;
            log.log(Level.INFO, () -> name() + " is up.");
        }
    }

    private void becomeDown(String why) {
        String error = Text.oneLine(why, MOST_ERROR_CHARACTERS);
        lastErrorAt = clock.getAsLong();
        if (state != State.DOWN || !withoutNumbers(error).equals(withoutNumbers(lastError))) {
            log.log(Level.WARNING, () -> name() + " is down, and keeps trying. " + error);
        }
        if (state != State.DOWN) {
            state = State.DOWN;
            since = lastErrorAt;
        }
        lastError = error;
    }

    private String name() {
        return "The bridge " + route.bridge() + "'s " + route.direction().word() + " of "
                + Text.quote(Route.written(route.source())) + (route.isPush() ? " to " : " from ") + farEnd;
    }

    /** Ferry's own errors say it all. Others often leave the reason to their causes. */
    private static String explain(Throwable failure) {
        StringBuilder text = new StringBuilder();
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++) {
            String message = cause.getMessage();
            if (message == null || text.indexOf(message) < 0) {
                boolean forOperators = depth == 0 && !(cause instanceof RuntimeException || cause instanceof Error);
                text.append(depth == 0 ? "" : " Cause: ").append(forOperators && message != null ? message : cause);
            }
            cause = cause instanceof BrokerException ? null : cause.getCause();
        }
        return text.toString();
    }

    /** Ports, counts and identifiers change with each attempt. */
    private static String withoutNumbers(String error) {
        return error.replaceAll("[\\p{XDigit}-]+", "");
    }

    private static String stackTraceOf(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }
}
