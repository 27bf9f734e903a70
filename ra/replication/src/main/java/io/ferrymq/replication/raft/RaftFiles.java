package io.ferrymq.replication.raft;

import io.ferrymq.store.disk.FileDisk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.server.storage.FileInfo;

/** Ratis's directory, and the syncs and repairs that Ratis leaves to its user. */
final class RaftFiles {
    private static final String SEGMENT = "log_";
    private static final String OPEN_SEGMENT = "log_inprogress_";

    private record ClosedSegment(Path file, long first, long last) {}

    private final Path group;
    private final Path current;

    RaftFiles(Path directory, UUID cluster) {
        group = directory.resolve(cluster.toString());
        current = group.resolve("current");
    }

    /** Tells whether Ratis has run here. */
    boolean exist() {
        return Files.exists(current.resolve("raft-meta"));
    }

    /** Tells whether Ratis has ever recorded who the members are. */
    boolean haveMembers() {
        return Files.exists(current.resolve("raft-meta.conf"));
    }

    /** Readies the log for Ratis, after whatever ended its last run. */
    void mend(long checkpoint) throws IOException {
        long lastIndex = -1;
        List<ClosedSegment> closed = new ArrayList<>();
        for (String name : FileDisk.namesIn(current)) {
            if (name.startsWith(OPEN_SEGMENT)) {
                OpenSegment segment = new OpenSegment(current.resolve(name));
                long next = Long.parseLong(name.substring(OPEN_SEGMENT.length())) + segment.entries();
                segment.mend(next <= checkpoint);
                lastIndex = Math.max(lastIndex, next - 1);
            } else if (name.startsWith(SEGMENT)) {
                int dash = name.indexOf('-');
                long last = Long.parseLong(name.substring(dash + 1));
                closed.add(new ClosedSegment(
                        current.resolve(name), Long.parseLong(name.substring(SEGMENT.length(), dash)), last));
                lastIndex = Math.max(lastIndex, last);
            }
        }
        if (lastIndex < checkpoint) {
            // The node stopped just after it had taken a copy, and the next entry would leave a gap.
            deleteLog();
        } else {
            trim(closed.stream()
                    .filter(segment -> segment.last() <= checkpoint)
                    .sorted(Comparator.comparingLong(ClosedSegment::first))
                    .toList());
        }
        syncNames();
    }

    /** Returns the file that Ratis sends as the snapshot. It must have one, in this place, but nothing reads it. */
    FileInfo token() throws IOException {
        Path token = FileDisk.create(group.resolve("sm")).resolve("token");
        Files.writeString(token, "The snapshot is the store itself.\n", StandardCharsets.UTF_8);
        return new FileInfo(token, null);
    }

    /** Ratis records a vote by renaming a file, which a power cut could undo. */
    void syncVote(RequestVoteRequestProto request) throws IOException {
        if (!request.getPreVote()) {
            syncNames();
        }
    }

    void syncNames() throws IOException {
        FileDisk.sync(current);
    }

    /** {@link Retention} counts afresh at each start, so a node that is restarted often would never purge its log. */
    private static void trim(List<ClosedSegment> oldestFirst) throws IOException {
        long bytes = 0;
        for (ClosedSegment segment : oldestFirst) {
            bytes += Files.size(segment.file());
        }
        for (ClosedSegment segment : oldestFirst) {
            if (Retention.isKeptAtAStart(
                    bytes, oldestFirst.get(oldestFirst.size() - 1).last() - segment.first() + 1)) {
                return;
            }
            bytes -= Files.size(segment.file());
            Files.delete(segment.file());
        }
    }

    private void deleteLog() throws IOException {
        for (String name : FileDisk.namesIn(current)) {
            if (name.startsWith(SEGMENT)) {
                Files.delete(current.resolve(name));
            }
        }
    }
}
