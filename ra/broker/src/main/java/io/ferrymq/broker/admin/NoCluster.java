package io.ferrymq.broker.admin;

import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.link.BrokerException;
import java.util.List;

/** What a single broker says about nodes. */
final class NoCluster implements Cluster {

    @Override
    public List<NodeInfo> nodes() {
        return List.of();
    }

    @Override
    public void changeNodes(String leaving, String joining) throws BrokerException {
        throw refusal();
    }

    @Override
    public void handOver(String successor) throws BrokerException {
        throw refusal();
    }

    private static BrokerException refusal() {
        return new BrokerException(
                BrokerException.Reason.ROLLED_BACK,
                "This broker is not replicated. A cluster's nodes are started with --node and --peers.");
    }
}
