package io.ferrymq.behaviour.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ferrymq.broker.salvage.Salvage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Harms each kind of file in each way. A broker then delivers everything intact, or stops and says where the damage is; a
 * check agrees with it; and a salvage owns up to every loss and repeat. {@code -Drounds} and {@code -Dseed} try more.
 */
class DamagedFilesTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final int SECTOR_BYTES = 512;
    private static final Pattern PLACE = Pattern.compile("([^/\\\\ ]+) is damaged at offset (\\d+): ");

    private static Shop shop;
    private static Shop rival;

    @TempDir
    Path root;

    /**
     * A change to the files.
     *
     * @param file the one that a refusal must name, or null if the blame may fall on another
     * @param offset the highest that a refusal may name
     */
    record Harm(String name, @Nullable String file, int offset, Consumer<SortedMap<String, String>> change) {
        @Override
        public String toString() {
            return name;
        }
    }

    @BeforeAll
    static void openShops(@TempDir Path shops) throws Exception {
        shop = new Shop("Ours", shops);
        rival = new Shop("Else", shops);
    }

    static Stream<Harm> harms() {
        Random random = new Random(SEED);
        List<Harm> harms = new ArrayList<>();
        shop.files().forEach((file, content) -> {
            harms.add(new Harm("delete " + file, file, 0, files -> files.remove(file)));
            harms.add(replacing("empty " + file, file, 0, ""));
            for (int round = 0; round < ROUNDS * (file.endsWith(".log") ? 3 : 1); round++) {
                harms.add(atRandom(round % 3, random, file, content));
            }
            harms.addAll(swaps(file, content));
        });
        List<Harm> withoutIndexes = harms.stream()
                .filter(harm -> harm.name().matches(".* 0{9}[01]\\.log.*"))
                .map(harm -> new Harm(
                        harm.name() + ", with no indexes",
                        harm.file(),
                        harm.offset(),
                        harm.change().andThen(files -> files.keySet().removeIf(name -> name.endsWith(".index")))))
                .toList();
        return Stream.concat(harms.stream(), withoutIndexes.stream());
    }

    @ParameterizedTest
    @MethodSource("harms")
    void nothingIsLostOrChangedInSilence(Harm harm) throws Exception {
        SortedMap<String, String> files = shop.files();
        harm.change().accept(files);
        Path directory = Directories.write(files, root.resolve("damaged"));

        List<String> checked = new ArrayList<>();
        boolean sound = Salvage.check(directory, checked::add);
        Salvaged salvaged = Salvaged.of(directory, root.resolve("salvaged"));
        assertThat(Directories.read(directory).equals(files))
                .as("the files are unchanged")
                .isTrue();
        salvaged.assertHonestAbout(shop);
        assertThat(salvaged.wasSound()).isEqualTo(sound);
        assertThat(checked).containsAll(salvaged.linesAbout("Lost")).containsAll(salvaged.linesAbout("Holds"));
        if (sound) {
            assertThat(salvaged.received()).isEqualTo(shop.waiting);
        } else {
            assertNamesThePlace(String.join("\n", checked), harm);
        }

        Map<String, List<String>> received = new TreeMap<>();
        Throwable refusal = catchThrowable(() -> Shop.receiveAll(directory, List.of(Shop.QUEUE), received));
        if (refusal == null) {
            assertThat(received).isEqualTo(shop.waiting);
        } else {
            assertThat(sound)
                    .as("the check's verdict, where the broker says: %s", refusal)
                    .isFalse();
            assertThat(refusal).hasMessageContainingAll(directory.toString(), "backup", "ferry.jar check");
            assertNamesThePlace(refusal.getMessage(), harm);
            received.forEach((from, texts) ->
                    assertThat(texts).isEqualTo(shop.waiting.get(from).subList(0, texts.size())));
            assertThat(Directories.namesIn(directory))
                    .containsAll(files.keySet().stream()
                            .filter(name -> name.endsWith(".log"))
                            .toList())
                    .noneMatch(name -> name.endsWith(".torn"));
        }
    }

    private static void assertNamesThePlace(String text, Harm harm) {
        Matcher place = PLACE.matcher(text);
        assertThat(place.find()).as(text).isTrue();
        if (harm.file() != null) {
            assertThat(place.group(1)).as(text).isEqualTo(harm.file());
            assertThat(Integer.parseInt(place.group(2))).as(text).isLessThanOrEqualTo(harm.offset());
        }
    }

    private static Harm atRandom(int kind, Random random, String file, String content) {
        int used = content.replaceFirst("(?s)(?<=[^\0])\0++$", "").length();
        int offset = random.nextInt(Math.max(used, 1));
        if (kind == 0) {
            int mask = 1 + random.nextInt(255);
            String flipped = content.isEmpty() ? "x" : Directories.flip(content, offset, mask);
            return replacing("flip " + file + " at " + offset + " by " + mask, file, offset, flipped);
        }
        if (kind == 1) {
            int sector = offset - offset % SECTOR_BYTES;
            String wiped = Directories.wipe(content, sector, SECTOR_BYTES);
            return replacing("wipe " + file + " at " + sector, file, sector + SECTOR_BYTES, wiped);
        }
        return replacing("cut " + file + " at " + offset, file, offset, content.substring(0, offset));
    }

    /** Puts in the file's place its earlier selves, its twin from another store, and its neighbour. */
    private static List<Harm> swaps(String file, String content) {
        Map<String, String> others = new TreeMap<>();
        for (int run = 0; run < shop.history.size(); run++) {
            others.put("itself after run " + run, shop.history.get(run).get(file));
            others.put(
                    "another store's after run " + run, rival.history.get(run).get(file));
        }
        others.put("its neighbour", shop.files().get(file.replaceFirst("[12]\\.", "0.")));
        Map<String, Harm> byContent = new TreeMap<>();
        others.forEach((which, other) -> {
            if (other != null && !other.equals(content) && !file.equals("lock")) {
                Harm harm = new Harm("swap " + file + " for " + which, null, 0, files -> files.put(file, other));
                byContent.put(other, harm);
            }
        });
        return List.copyOf(byContent.values());
    }

    private static Harm replacing(String name, String file, int offset, String content) {
        return new Harm(name, file, offset, files -> files.put(file, content));
    }
}
