package io.ferrymq.replication.raft;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.ratis.RaftConfigKeys;

/**
 * Ratis warns with a stack trace for as long as a node is down, so it is silenced, but for the parts that speak only when
 * something has broken. A level that the operator has set stays.
 */
final class RatisLog {
    private static final String RATIS = RaftConfigKeys.class.getPackageName();

    /** A logger that nobody holds forgets its level. */
    @SuppressWarnings("UnusedVariable")
    private static List<Logger> held = List.of();

    private RatisLog() {}

    static synchronized void keepToFailures() {
        if (Logger.getLogger(RATIS).getLevel() == null) {
            held = List.of(
                    set("", Level.OFF),
                    set(".server.impl.LeaderElection", Level.SEVERE),
                    set(".server.impl.StateMachineUpdater", Level.SEVERE),
                    set(".server.leader.LogAppenderDaemon", Level.WARNING),
                    set(".server.raftlog", Level.SEVERE),
                    set(".server.storage", Level.SEVERE));
        }
    }

    private static Logger set(String part, Level level) {
        Logger logger = Logger.getLogger(RATIS + part);
        if (logger.getLevel() == null) {
            logger.setLevel(level);
        }
        return logger;
    }
}
