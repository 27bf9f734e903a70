package io.ferrymq.replication.raft;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.store.disk.FileDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RaftFilesTest {
    @Test
    void aStartDropsOldSegmentsButNoneThatTheCheckpointLacks(@TempDir Path root) throws IOException {
        UUID cluster = UUID.randomUUID();
        Path current = Files.createDirectories(root.resolve(cluster.toString()).resolve("current"));
        for (String range : List.of("2-9999", "10000-99999", "100000-119999", "120000-129999", "130000-999999")) {
            Files.createFile(current.resolve("log_" + range));
        }

        new RaftFiles(root, cluster).mend(900_000);

        assertThat(FileDisk.namesIn(current))
                .containsExactlyInAnyOrder("log_100000-119999", "log_120000-129999", "log_130000-999999");
    }
}
