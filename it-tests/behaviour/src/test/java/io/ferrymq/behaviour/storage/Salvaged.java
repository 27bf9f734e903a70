package io.ferrymq.behaviour.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.broker.salvage.Salvage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What a salvage of a {@link Shop} reported, and what a broker then delivered from the new directory. */
record Salvaged(boolean wasSound, List<String> lines, Map<String, List<String>> received) {
    private static final Pattern QUEUE_HELD = Pattern.compile("Holds: the queue '(.+)' with");

    static Salvaged of(Path damaged, Path target) throws Exception {
        List<String> lines = new ArrayList<>();
        boolean wasSound = Salvage.copy(damaged, target, lines::add);
        assertSound(target);
        List<String> queues = QUEUE_HELD
                .matcher(String.join("\n", lines))
                .results()
                .map(found -> found.group(1))
                .toList();
        Map<String, List<String>> received = new TreeMap<>(Map.of(Shop.QUEUE, new ArrayList<>()));
        Shop.receiveAll(target, queues, received);
        return new Salvaged(wasSound, lines, received);
    }

    private static void assertSound(Path directory) throws IOException {
        List<String> lines = new ArrayList<>();
        assertThat(Salvage.check(directory, lines::add)).as("%s", lines).isTrue();
    }

    List<String> linesAbout(String word) {
        return lines.stream().filter(line -> line.startsWith(word + ": ")).toList();
    }

    /** Checks that all that came is intact and in order, and that no loss or repeat went unreported. */
    void assertHonestAbout(Shop shop) {
        received.forEach((from, texts) -> {
            List<String> sent = shop.sent.getOrDefault(from, shop.sent.get(isOrders(texts) ? Shop.QUEUE : "west"));
            assertThat(texts)
                    .as(from)
                    .isEqualTo(sent.stream().filter(texts::contains).toList());
            for (String text : texts) {
                if (!shop.waiting.getOrDefault(from, sent).contains(text)) {
                    assertThat(linesAbout("May come again"))
                            .anyMatch(line -> line.contains(shop.idsByText.get(text)) && line.contains(from));
                }
            }
        });
        boolean hasGaps = lines.stream().anyMatch(line -> line.startsWith("Unknown: Part of the log"));
        if (!hasGaps) {
            assertThat(linesAbout("May come again")).isEmpty();
            assertThat(count(shop.waiting) - count(received))
                    .as("messages lost, by %s", lines)
                    .isBetween(0, linesAbout("Lost").size());
        }
    }

    private static boolean isOrders(List<String> texts) {
        return texts.stream().anyMatch(text -> text.startsWith("order"));
    }

    private static int count(Map<String, List<String>> texts) {
        return texts.values().stream().mapToInt(List::size).sum();
    }
}
