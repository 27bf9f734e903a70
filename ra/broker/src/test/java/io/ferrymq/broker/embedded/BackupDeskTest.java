package io.ferrymq.broker.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.backup.Backups;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BrokerException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupDeskTest extends LinkFixture {
    @Test
    void aBackupThatNobodyReadsIsEndedAndNoOtherLinkCanReadIt() throws BrokerException {
        Administration stalled = Administration.of(link);
        Administration other = Administration.of(linkOf(Permissions.OPEN));
        stalled.beginBackup();
        assertThatThrownBy(other::readBackup).hasMessageContaining("no backup under way");
        other.endBackup();
        scheduler.skip(Duration.ofSeconds(90));
        assertRefused(BrokerException.Reason.IN_USE, other::beginBackup);

        scheduler.skip(Duration.ofSeconds(90));

        assertThatThrownBy(stalled::readBackup).hasMessageContaining("120 seconds");
        long size = other.beginBackup();
        assertThat((long) other.readBackup().length).isEqualTo(size);
        assertThat(other.readBackup()).isEmpty();
    }

    @Test
    void damageIsNeverCopiedIntoABackup(@TempDir Path backups) throws IOException, BrokerException {
        given(ORDERS, "a sound order");
        Path segment = directory.resolve("0000000000.log");
        try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
            file.seek(new String(Files.readAllBytes(segment), ISO_8859_1).indexOf("sound"));
            file.writeBytes("wound");
        }

        assertThatThrownBy(() ->
                        Backups.take(Administration.of(link), backups.resolve("file"), (stage, bytes, total) -> {}))
                .hasMessageContainingAll("0000000000.log is damaged", "has stopped");
        assertThat(backups).isEmptyDirectory();
    }
}
