package io.ferrymq.replication;

import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.replication.member.Membership;
import io.ferrymq.replication.member.Peer;
import io.ferrymq.replication.member.Roster;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes operators' requests about nodes. Only a leader's broker passes on any but {@link #nodes}. */
record ClusterDesk(Membership membership, Signals signals) implements Cluster {
    private static final String A_NAME = "a node's name";

    @Override
    public List<NodeInfo> nodes() {
        return membership.nodes();
    }

    @Override
    public void changeNodes(String leaving, String joining) throws BrokerException {
        try {
            roster().change(parse(leaving, Peer::parseName, A_NAME), parse(joining, Peer::parse, "ID=HOST:PORT"));
        } catch (IOException e) {
            throw refusal(e);
        }
    }

    @Override
    public void handOver(String successor) throws BrokerException {
        try {
            signals.askForHandOver(roster().successor(parse(successor, Peer::parseName, A_NAME)));
        } catch (IOException e) {
            throw refusal(e);
        }
    }

    private Roster roster() {
        return membership.seat().orElseThrow().roster();
    }

    private static <T> @Nullable T parse(String text, Function<String, T> parser, String form) throws IOException {
        try {
            return text.isEmpty() ? null : parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new IOException(Text.quote(text) + " is not " + form + ".", e);
        }
    }

    private static BrokerException refusal(IOException cause) {
        return new BrokerException(BrokerException.Reason.ROLLED_BACK, String.valueOf(cause.getMessage()), cause);
    }
}
