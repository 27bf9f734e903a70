package io.ferrymq.behaviour.crash;

import io.ferrymq.faults.ClusterProcesses;
import io.ferrymq.faults.Namespaces;
import io.ferrymq.faults.NodeProcess;
import java.io.IOException;
import java.util.List;

/** What can befall one node. */
enum ClusterFault {
    KILL,
    STOP,
    FREEZE,
    LOSE_DISK,
    /** It reaches no other node, while clients still reach it. */
    CUT_FROM_PEERS,
    /** Its machine seems dead to all. */
    CUT_FROM_ALL,
    MUTE,
    DEAF,
    /** It and one other node cannot reach each other, but both reach the third. */
    CUT_FROM_ONE,
    /** Every node is killed. */
    BLACKOUT;

    void strike(NodeProcess victim, ClusterProcesses cluster, Namespaces network) throws IOException {
        List<NodeProcess> others = cluster.allBut(victim);
        switch (this) {
            case KILL -> victim.process().kill();
            case STOP -> victim.process().terminate();
            case FREEZE -> victim.process().freeze();
            case LOSE_DISK -> victim.loseDisk();
            case BLACKOUT -> cluster.nodes().forEach(node -> node.process().kill());
            default -> {
                for (NodeProcess other : this == CUT_FROM_ONE ? others.subList(0, 1) : others) {
                    if (this != DEAF) {
                        network.drop(victim.site(), other.site());
                    }
                    if (this != MUTE) {
                        network.drop(other.site(), victim.site());
                    }
                }
                if (this == CUT_FROM_ALL) {
                    network.dropToClients(victim.site());
                }
            }
        }
    }

    void end(NodeProcess victim, ClusterProcesses cluster, Namespaces network) throws IOException {
        if (this == FREEZE) {
            victim.process().thaw();
        }
        network.repair();
        cluster.start();
    }
}
