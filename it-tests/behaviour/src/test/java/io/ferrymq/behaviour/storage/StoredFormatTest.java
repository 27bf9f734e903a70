package io.ferrymq.behaviour.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.salvage.Salvage;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.store.disk.Folder;
import io.ferrymq.store.disk.ReadOnlyFolder;
import io.ferrymq.store.log.Findings;
import io.ferrymq.store.log.Inspection;
import io.ferrymq.store.log.LogStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds every release to the data that earlier ones wrote. See docs/storage.md before changing anything here. */
class StoredFormatTest {
    /** Oldest first. None of these files is ever changed or removed. */
    static final List<String> SPECIMENS = List.of("format-1.zip", "format-2.zip");

    private static final int VERSION_AT = 8;

    @TempDir
    Path root;

    @ParameterizedTest
    @FieldSource("SPECIMENS")
    void aKeptDirectoryOpensWithAllOfItsContent(String specimen) throws Exception {
        assertContentOf(specimen, Directories.write(unzip(specimen), root));
    }

    @ParameterizedTest
    @FieldSource("SPECIMENS")
    void aKeptDirectoryIsSoundAndASalvageKeepsAllOfIt(String specimen) throws Exception {
        Path old = Directories.write(unzip(specimen), root.resolve("old"));
        List<String> lines = new ArrayList<>();

        assertThat(Salvage.copy(old, root.resolve("new"), lines::add)).isTrue();

        assertThat(lines)
                .contains("Holds: the queue 'times' with 3 messages")
                .noneMatch(line -> line.startsWith("Note"));
        assertContentOf(specimen, root.resolve("new"));
    }

    @Test
    void theNewestKeptDirectoryHoldsEveryKindOfRecordInTodaysFormat() throws IOException {
        SortedMap<String, String> files = unzip(SPECIMENS.get(SPECIMENS.size() - 1));
        Path empty = Directories.withSmallSegments(root.resolve("empty"));

        assertThat(versionOf(files)).isEqualTo(versionOf(Directories.read(empty)));
        assertHoldsEveryKind(Directories.write(files, root.resolve("kept")));
    }

    /** Leaves the directory in target/specimen.zip, ready to be kept. */
    @Test
    void thisVersionCanMakeSuchADirectory() throws Exception {
        SortedMap<String, String> files = Specimen.make(root);
        Path directory = Directories.write(files, root.resolve("made"));

        assertHoldsEveryKind(directory);
        assertContentOf(SPECIMENS.get(SPECIMENS.size() - 1), directory);
        zip(files, Path.of("target", "specimen.zip"));
    }

    @Test
    void aNewerFormatIsRefusedAndNothingIsChanged() throws IOException {
        SortedMap<String, String> files = unzip(SPECIMENS.get(0));
        files.put("manifest", manifestOfVersion(99, files));
        files.put("1.spare", "whatever this is by then");
        Path directory = Directories.write(files, root.resolve("newer"));
        String refusal = directory.resolve("manifest") + " is in format 99, and this release reads formats up to 2."
                + " Use the release of Ferry that wrote it, or a later one.";

        assertThatThrownBy(() -> Salvage.check(directory, line -> {})).hasMessage(refusal);
        assertThatThrownBy(() -> Salvage.copy(directory, root.resolve("new"), line -> {}))
                .hasMessage(refusal);
        assertThatThrownBy(Shop.factoryOn(directory)::createContext).hasMessage(refusal);

        Files.delete(directory.resolve("lock"));
        assertThat(Directories.read(directory).equals(files)).isTrue();
        assertThat(root.resolve("new")).doesNotExist();
    }

    @Test
    void anEarlierFormatIsRaisedBeforeTheLogIsWrittenTo() throws IOException {
        Path directory = Directories.write(unzip(SPECIMENS.get(0)), root);

        Directories.openAndClose(directory, LogStore.DEFAULT_SEGMENT_BYTES);

        assertThat(versionOf(Directories.read(directory))).isEqualTo(LogStore.FORMAT);
    }

    private static void assertContentOf(String specimen, Path directory) throws Exception {
        if (SPECIMENS.indexOf(specimen) > 0) {
            Specimen.assertKeysFoundIn(directory);
        }
        Specimen.assertFoundIn(directory);
        if (SPECIMENS.indexOf(specimen) > 0) {
            Specimen.assertDecisionsFoundIn(directory);
            RouteSpecimen.assertFoundIn(directory);
        }
    }

    private static void assertHoldsEveryKind(Path directory) throws IOException {
        Set<Object> kinds = new HashSet<>();
        try (Folder folder = new ReadOnlyFolder(directory);
                Inspection inspection = Inspection.of(folder, new NoFindings())) {
            inspection.forEach(found -> {
                Entry entry = Entry.read(ByteBuffer.wrap(found.entry().head()));
                kinds.add(entry.getClass());
                if (found.entry().body().length > 0 && !(entry instanceof Entry.UsedKey)) {
                    EncodedMessage message = EncodedMessage.wrap(found.entry().body());
                    kinds.add(message.bodyType());
                    Address replyTo = message.labels().replyTo();
                    kinds.add(replyTo == null ? "no reply" : replyTo.kind());
                }
            });
        }
        assertThat(kinds)
                .containsAll(List.of(Entry.class.getPermittedSubclasses()))
                .containsAll(List.of(BodyType.values()))
                .containsAll(List.of(Address.Kind.values()));
        assertThat(Directories.namesIn(directory))
                .contains("manifest", "0000000000.log", "0000000000.index", "0000000001.log", "users.properties");
    }

    private static int versionOf(SortedMap<String, String> files) {
        return ByteBuffer.wrap(files.get("manifest").getBytes(ISO_8859_1)).getInt(VERSION_AT);
    }

    /** A later manifest may be longer, but starts and ends as every one does. */
    private static String manifestOfVersion(int version, SortedMap<String, String> files) {
        ByteBuffer manifest = ByteBuffer.allocate(100).put(files.get("manifest").getBytes(ISO_8859_1));
        CRC32C checksum = new CRC32C();
        checksum.update(manifest.putInt(VERSION_AT, version).array(), 0, 96);
        return new String(manifest.putInt(96, (int) checksum.getValue()).array(), ISO_8859_1);
    }

    private static SortedMap<String, String> unzip(String resource) throws IOException {
        SortedMap<String, String> files = new TreeMap<>();
        try (ZipInputStream in =
                new ZipInputStream(requireNonNull(StoredFormatTest.class.getResourceAsStream(resource)))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                files.put(entry.getName(), new String(in.readAllBytes(), ISO_8859_1));
            }
        }
        return files;
    }

    private static void zip(SortedMap<String, String> files, Path zip) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (String name : files.keySet()) {
                out.putNextEntry(new ZipEntry(name));
                out.write(files.get(name).getBytes(ISO_8859_1));
            }
        }
    }

    private static final class NoFindings implements Findings {
        @Override
        public void damage(String description) {
            fail(description);
        }

        @Override
        public void note(String description) {
            fail(description);
        }
    }
}
