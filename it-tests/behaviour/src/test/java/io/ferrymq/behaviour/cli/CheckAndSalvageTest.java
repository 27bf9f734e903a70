package io.ferrymq.behaviour.cli;

import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.behaviour.storage.Directories;
import io.ferrymq.broker.salvage.Salvage;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.store.disk.Folder;
import io.ferrymq.store.disk.ReadOnlyFolder;
import jakarta.jms.JMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CheckAndSalvageTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @TempDir
    Path home;

    @BeforeEach
    void sendThree() throws Exception {
        rig.start();
        try (JMSContext context = rig.direct().context()) {
            send(context, ORDERS, "first", "the victim", "last");
        }
    }

    @Test
    void aCheckOfAReadOnlyDirectorySaysWhatItHoldsAndTouchesNothing() throws Exception {
        rig.stop();
        Files.delete(rig.directory().resolve("lock"));
        Map<String, String> before = Directories.read(rig.directory());
        FileTime changed = Files.getLastModifiedTime(rig.directory());
        setWritable(before, false);
        try {
            run("check").assertEnded(0, "Holds: the queue 'orders' with 3 messages", "is sound");
        } finally {
            setWritable(before, true);
        }

        assertThat(Directories.read(rig.directory()).equals(before)).isTrue();
        assertThat(Files.getLastModifiedTime(rig.directory())).isEqualTo(changed);
    }

    @Test
    void aBrokerAndACheckKeepEachOtherOut() throws Exception {
        assertThatThrownBy(() -> Salvage.check(rig.directory(), line -> {})).hasMessageContaining("in this JVM");
        run("check")
                .assertEnded(1, "locked by process " + ProcessHandle.current().pid(), "Stop that broker");
        rig.stop();

        try (Folder reading = new ReadOnlyFolder(rig.directory())) {
            assertThat(reading.list()).contains("lock");
            run("serve", "--listen", "127.0.0.1:0").assertEnded(1, "locked by a check or salvage");
        }
    }

    @Test
    void aSalvageGetsADamagedBrokerGoingAgainWithItsUsers() throws Exception {
        rig.stop();
        Path segment = rig.directory().resolve("0000000000.log");
        Files.writeString(segment, Files.readString(segment, ISO_8859_1).replace("victim", "VICTIM"), ISO_8859_1);
        Files.writeString(rig.directory().resolve("users.properties"), "# Nobody yet");
        Path target = home.resolve("new data");

        run("check").assertEnded(3, segment + " is damaged at offset ", "Lost: ", "ferry.jar salvage");
        run("salvage", "--to", target.toString())
                .assertEnded(3, "Lost: ", "with 2 messages; 1 more lost", target.toString());

        assertThat(target.resolve("users.properties")).hasContent("# Nobody yet");
        assertThat(rig.client("embedded:" + target).contentOf(ORDERS)).containsExactly("first", "last");
    }

    @Test
    void aWrongDirectoryIsNamedAndNothingIsMade() throws Exception {
        rig.stop();
        Path data = rig.directory();
        Path absent = home.resolve("absent");
        Files.writeString(home.resolve("notes"), "mine");

        Run.of(home, "check", "--data", absent.toString()).assertEnded(2, "There is no directory " + absent);
        assertRefused(home, absent, "is not a data directory");
        assertRefused(data, data, "must be outside");
        assertRefused(data, data.resolve("inner/new"), "must be outside");
        assertRefused(data, home, "is not an empty directory");
        assertRefused(data, home.resolve("notes"), "is not an empty directory");
        assertRefused(data, home.resolve("notes/new"), home.resolve("notes") + " is not a directory");

        assertThat(Directories.read(home)).containsOnlyKeys("notes");
        assertThat(data.resolve("inner")).doesNotExist();
    }

    private static void assertRefused(Path from, Path to, String reason) {
        assertThatThrownBy(() -> Salvage.copy(from, to, line -> {}))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining(reason);
    }

    private void setWritable(Map<String, String> files, boolean writable) {
        files.keySet().forEach(name -> rig.directory().resolve(name).toFile().setWritable(writable));
        rig.directory().toFile().setWritable(writable);
    }

    private Run run(String... arguments) throws Exception {
        return Run.of(
                home,
                Stream.concat(
                                Stream.of(arguments),
                                Stream.of("--data", rig.directory().toString()))
                        .toArray(String[]::new));
    }
}
