package io.ferrymq.replication;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.replication.member.Membership;
import io.ferrymq.replication.raft.Consensus;
import io.ferrymq.replication.raft.Member;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Optional;

/** The node's thread, which keeps its {@link Duty} in line with its place in the cluster. It owns the duty until it is closed. */
final class Steward implements Closeable {
    private static final Logger LOG = System.getLogger(Steward.class.getName());
    private static final long LONGEST_PAUSE_MILLIS = 200;

    private final String name;
    private final Membership membership;
    private final Duty duty;
    private final Signals signals;
    private final DaemonThreads threads = new DaemonThreads("ferry-node");
    private volatile boolean closing;
    private String lastReport = "";

    Steward(String name, Membership membership, Duty duty, Signals signals) {
        this.name = name;
        this.membership = membership;
        this.duty = duty;
        this.signals = signals;
        threads.newThread(() -> signals.stopIfItFails(this::run)).start();
    }

    @Override
    public void close() {
        closing = true;
        signals.changed();
        threads.join();
    }

    private void run() throws IOException, BrokerException {
        try (duty) {
            while (!closing && !signals.hasFailed()) {
                step();
                signals.awaitNews(LONGEST_PAUSE_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Optional<Membership.Seat> seat = membership.seat();
        if (closing && seat.isPresent() && seat.get().consensus().termAsLeader() != Consensus.NO_TERM) {
            handOver(() -> seat.get().consensus().handOver(seat.get().roster().successor(null)));
        }
    }

    private void step() throws IOException, BrokerException {
        Optional<String> obstacle = membership.advance();
        Optional<Consensus> consensus = membership.seat().map(Membership.Seat::consensus);
        if (consensus.isPresent() && !consensus.get().isRunning()) {
            throw new BrokerException(
                    BrokerException.Reason.UNAVAILABLE,
                    "Node " + name
                            + " has stopped: it has been removed from its cluster, unless its log shows an error."
                            + " If it is still among the nodes, start it again.");
        }
        if (obstacle.isPresent()) {
            report("waits for " + obstacle.get());
        } else if (consensus.isPresent()) {
            follow(consensus.get());
        }
    }

    private void follow(Consensus consensus) throws IOException, BrokerException {
        Optional<Member> successor = signals.takeSuccessor();
        if (successor.isPresent()) {
            duty.standBy();
            handOver(() -> consensus.handOver(successor.get()));
        }
        long term = consensus.termAsLeader();
        if (term == Consensus.NO_TERM) {
            duty.standBy();
            report(consensus
                    .leader()
                    .map(leader -> leader.name().equals(name) ? "is elected" : "follows node " + leader.name())
                    .orElse("knows of no leader"));
        } else if (!duty.isLeadingIn(term)) {
            duty.lead(consensus, term);
            report("leads, in term " + term);
        }
    }

    private void handOver(Signals.Task transfer) throws BrokerException {
        try {
            transfer.run();
        } catch (IOException e) {
            LOG.log(Level.WARNING, () -> "Node " + name + " could not hand over the lead: " + e.getMessage());
        }
    }

    private void report(String state) {
        if (!state.equals(lastReport)) {
            lastReport = state;
            LOG.log(Level.INFO, () -> "Node " + name + " " + state + ".");
        }
    }
}
