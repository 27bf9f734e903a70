package io.ferrymq.store.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The simulation takes the real disk's word that it syncs, so this asks the JVM. */
class FileDiskTest {
    @TempDir
    Path root;

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It cannot sync a directory")
    void aNewDirectoryADurableWriteAndNamesAreSyncedAndAPlainWriteIsNot() throws IOException {
        Path parent = root.toRealPath();
        Path directory = parent.resolve("data");
        Path events = parent.resolve("events.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            try (Disk disk = FileDisk.open(directory);
                    DiskFile plain = disk.create("plain");
                    DiskFile durable = disk.create("durable")) {
                plain.write(ByteBuffer.allocate(10), 0);
                durable.writeDurably(ByteBuffer.allocate(10), 0);
                disk.syncNames();
                assertThat(plain.size()).isEqualTo(10);
            }
            recording.dump(events);
        }

        assertThat(RecordingFile.readAllEvents(events))
                .map(event -> Path.of(event.getString("path")))
                .filteredOn(path -> path.startsWith(parent))
                .containsExactly(parent, directory.resolve("durable"), directory);
    }
}
