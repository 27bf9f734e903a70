package io.ferrymq.behaviour.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.broker.salvage.Salvage;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How much a salvage saves. */
class SalvageTest {
    private static final String FIRST = "0000000000.log";
    private static final String MIDDLE = "0000000001.log";
    private static final String LAST = "0000000002.log";

    private static Shop shop;

    private final SortedMap<String, String> files = shop.files();

    @TempDir
    Path root;

    @BeforeAll
    static void openShop(@TempDir Path shops) throws Exception {
        shop = new Shop("Ours", shops);
    }

    @Test
    void withoutAManifestEverythingIsSaved() throws Exception {
        files.remove("manifest");

        Salvaged salvaged = salvage();

        assertThat(salvaged.received()).isEqualTo(shop.waiting);
        assertThat(salvaged.linesAbout("Unknown")).singleElement().asString().contains("Without the manifest");
    }

    @Test
    void aDamagedBodyCostsThatMessageAloneAndItIsNamed() throws Exception {
        String victim = textAbout("order 33");
        flip(LAST, files.get(LAST).indexOf(victim));

        Salvaged salvaged = salvage();

        assertThat(salvaged.received()).isEqualTo(waitingWithout(victim));
        assertThat(salvaged.linesAbout("Lost"))
                .singleElement()
                .asString()
                .contains(shop.idsByText.get(victim), "'orders'", LAST);
        assertThat(salvaged.linesAbout("Unknown")).isEmpty();
    }

    @Test
    void aDamagedMessageThatWasConsumedIsNoLoss() throws Exception {
        flip(FIRST, files.get(FIRST).indexOf(textAbout("order 00")));
        files.remove("0000000000.index");

        Salvaged salvaged = salvage();

        assertThat(salvaged.wasSound()).isFalse();
        assertThat(salvaged.received()).isEqualTo(shop.waiting);
        assertThat(salvaged.linesAbout("Lost")).isEmpty();
    }

    @Test
    void theIndexOfAMissingSegmentSaysExactlyWhatIsLost() throws Exception {
        String gone = files.remove(MIDDLE);

        Salvaged salvaged = salvage();

        assertThat(salvaged.received())
                .isEqualTo(waitingWithout(
                        shop.idsByText.keySet().stream().filter(gone::contains).toArray(String[]::new)));
        assertThat(salvaged.linesAbout("Unknown")).isEmpty();
    }

    @Test
    void aLostAcknowledgementIsOwnedUpToAndItsMessageIsMarkedAsRedelivered() throws Exception {
        String lastOfTheRun = textAbout("order 39");
        int nextBatch = (files.get(LAST).indexOf(lastOfTheRun) + lastOfTheRun.length() + 15) & -8;
        flip(LAST, nextBatch + 20);

        Salvaged salvaged = salvage();

        String repeated = textAbout("order 03");
        assertThat(salvaged.received().get(Shop.QUEUE)).startsWith(repeated).containsAll(shop.waiting.get(Shop.QUEUE));
        assertThat(salvaged.linesAbout("May come again"))
                .contains("May come again: " + shop.idsByText.get(repeated) + " in the queue 'orders'");
        Salvage.copy(root.resolve("damaged"), root.resolve("again"), line -> {});
        try (FerryConnectionFactory factory = Shop.factoryOn(root.resolve("again"));
                JMSContext context = factory.createContext()) {
            assertThat(context.createConsumer(context.createQueue(Shop.QUEUE))
                            .receiveNoWait()
                            .getJMSRedelivered())
                    .isTrue();
        }
    }

    @Test
    void messagesOutliveTheEntriesOfTheirQueueAndSubscriptions() throws Exception {
        files.remove("0000000000.index");
        files.put(FIRST, Directories.wipe(files.get(FIRST), 0, 512));

        Salvaged salvaged = salvage();

        assertThat(salvaged.received().get(Shop.QUEUE)).isEqualTo(shop.waiting.get(Shop.QUEUE));
        assertThat(salvaged.received().keySet().stream()
                        .filter(name -> name.startsWith("SALVAGED."))
                        .map(salvaged.received()::get))
                .containsExactly(shop.waiting.get("east"), shop.waiting.get("west"));
    }

    @Test
    void theRestOfALargeBatchIsSavedAroundAWipedSector() throws Exception {
        Path directory = root.resolve("live");
        List<String> texts = Texts.numbered(100, 1000);
        try (FerryConnectionFactory factory = Shop.factoryOn(directory);
                JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            texts.forEach(text -> context.createProducer().send(context.createQueue(Shop.QUEUE), text));
            context.commit();
        }
        SortedMap<String, String> live = Directories.readData(directory);
        live.put(FIRST, Directories.wipe(live.get(FIRST), live.get(FIRST).indexOf(texts.get(50)) + 900, 512));

        Salvaged salvaged = Salvaged.of(Directories.write(live, root.resolve("damaged")), root.resolve("salvaged"));

        List<String> expected = new ArrayList<>(texts);
        expected.subList(50, 52).clear();
        assertThat(salvaged.received().get(Shop.QUEUE)).isEqualTo(expected);
        assertThat(salvaged.linesAbout("Unknown")).isNotEmpty();
    }

    @Test
    void aTornWriteIsNoDamage() throws Exception {
        files.put("manifest", shop.history.get(2).get("manifest"));
        String log = files.get(LAST);
        int end = log.replaceFirst("(?<=[^\0])\0++\\z", "").length();
        files.put(LAST, Directories.wipe(log, end - 16, 16));

        Salvaged salvaged = salvage();

        assertThat(salvaged.wasSound()).isTrue();
        assertThat(salvaged.linesAbout("Note")).singleElement().asString().contains(LAST, "a crash cut short");
        assertThat(salvaged.received()).isEqualTo(shop.waiting);
    }

    @Test
    void noBrokerStartsOnWhatAnInterruptedSalvageLeaves() throws IOException {
        Path directory = Directories.write(files, root.resolve("damaged"));
        Path target = root.resolve("salvaged");

        assertThatThrownBy(() -> Salvage.copy(directory, target, line -> {
                    throw new IllegalStateException("interrupted");
                }))
                .hasMessage("interrupted");

        assertThatThrownBy(() -> Shop.receiveAll(target, List.of(), new TreeMap<>()))
                .hasMessageContaining("manifest is damaged at offset 0: the file is missing");
    }

    private Salvaged salvage() throws Exception {
        Salvaged salvaged = Salvaged.of(Directories.write(files, root.resolve("damaged")), root.resolve("salvaged"));
        salvaged.assertHonestAbout(shop);
        return salvaged;
    }

    private void flip(String file, int offset) {
        files.put(file, Directories.flip(files.get(file), offset, 1));
    }

    private static String textAbout(String subject) {
        return shop.idsByText.keySet().stream()
                .filter(text -> text.startsWith(subject))
                .findAny()
                .orElseThrow();
    }

    private static Map<String, List<String>> waitingWithout(String... lost) {
        Map<String, List<String>> rest = new TreeMap<>();
        shop.waiting.forEach((name, texts) -> rest.put(
                name,
                texts.stream().filter(text -> !List.of(lost).contains(text)).toList()));
        return rest;
    }
}
