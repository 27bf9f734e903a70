package io.ferrymq.replication.member;

import io.ferrymq.protocol.settings.SettingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Decides whether a node that has no cluster founds one. A node that has lost its disk looks just like a new one, so that
 * takes the word of every peer that it has no cluster either.
 */
public final class Founding {
    private Founding() {}

    /** Returns what this node waits for, or nothing if it is the founder: the one that has data, or else the first. */
    public static Optional<String> obstacle(Introduction self, List<Peer> others, Neighbours neighbours) {
        List<Introduction> all = new ArrayList<>(List.of(self));
        String obstacle = null;
        for (Peer peer : others) {
            Introduction other = neighbours.lastSightingOf(peer).introduction();
            if (other == null) {
                obstacle = "node " + peer.name() + " to answer";
            } else if (other.cluster() != null) {
                refuseIf(self.hasOwnData(), "node " + peer.name() + " belongs to a cluster already");
                return Optional.of("the leader to add it");
            } else if (!other.peers().equals(self.peers())) {
                obstacle = "node " + peer.name() + " to have the same peers; it has " + other.peers();
            } else {
                refuseIf(self.hasOwnData() && other.hasOwnData(), "so does node " + peer.name());
                all.add(other);
            }
        }
        if (obstacle != null) {
            return Optional.of(obstacle);
        }
        String founder = all.stream()
                .filter(Introduction::hasOwnData)
                .map(Introduction::name)
                .findAny()
                .orElseGet(() -> all.stream()
                        .map(Introduction::name)
                        .sorted()
                        .findFirst()
                        .orElseThrow());
        return founder.equals(self.name())
                ? Optional.empty()
                : Optional.of("node " + founder + " to found the cluster");
    }

    private static void refuseIf(boolean conflict, String why) {
        if (conflict) {
            throw new SettingException("This node's directory holds a single broker's data, but " + why
                    + ". Only one node of a new cluster can bring data; give the others empty directories.");
        }
    }
}
