package io.ferrymq.broker.admin;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.link.BrokerException;
import java.util.List;

/** The nodes that replicate a broker's store. The methods are those of {@link Administration}. Thread-safe. */
public interface Cluster {
    /** A node's own files are in this folder of its data directory. */
    String FOLDER = "cluster";

    /** The file in that folder which says that the directory belongs to a cluster. */
    String IDENTITY = "node.properties";

    /** For a broker that is not replicated. */
    Cluster NONE = new NoCluster();

    List<NodeInfo> nodes();

    void changeNodes(String leaving, String joining) throws BrokerException;

    void handOver(String successor) throws BrokerException;
}
