package io.ferrymq.replication.raft;

import io.ferrymq.store.disk.FileDisk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.server.storage.FileInfo;

/** Ratis's directory, and the syncs and repairs that Ratis leaves to its user. */
final class RaftFiles {
    private static final String SEGMENT = "log_";
    private static final String OPEN_SEGMENT = "log_inprogress_";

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

    /** Readies the log for Ratis, after whatever ended its last run. */
    void mend(long checkpoint) throws IOException {
        long lastIndex = -1;
        for (String name : FileDisk.namesIn(current)) {
            if (name.startsWith(OPEN_SEGMENT)) {
                OpenSegment segment = new OpenSegment(current.resolve(name));
                long next = Long.parseLong(name.substring(OPEN_SEGMENT.length())) + segment.entries();
                segment.mend(next <= checkpoint);
                lastIndex = Math.max(lastIndex, next - 1);
            } else if (name.startsWith(SEGMENT)) {
                lastIndex = Math.max(lastIndex, Long.parseLong(name.substring(name.indexOf('-') + 1)));
            }
        }
        if (lastIndex < checkpoint) {
            // The node stopped just after it had taken a copy, and the next entry would leave a gap.
            deleteLog();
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

    private void deleteLog() throws IOException {
        for (String name : FileDisk.namesIn(current)) {
            if (name.startsWith(SEGMENT)) {
                Files.delete(current.resolve(name));
            }
        }
    }
}
