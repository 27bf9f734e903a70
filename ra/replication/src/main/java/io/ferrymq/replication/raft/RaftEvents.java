package io.ferrymq.replication.raft;

import java.io.IOException;

/** What a node is told of its place in the cluster. Ratis may hold its locks meanwhile, so none of these may wait. */
public interface RaftEvents {

    /** The leader, the members or this node's readiness to lead may have changed. */
    void changed();

    /** This node led, and no longer does. */
    void deposed();

    /** This node cannot go on. */
    void failed(IOException cause);
}
