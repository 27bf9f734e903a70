package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.broker.backup.Backups;
import io.ferrymq.broker.backup.Contents;
import io.ferrymq.jms.channel.Links;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Link;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackupTest extends CommandTest {
    private static final int DAMAGED = 3;
    private static final String LARGE = "x".repeat(1_500_000);

    private Path file;
    private Path target;

    @BeforeEach
    void name() throws IOException {
        file = Files.createDirectory(home.resolve("backups")).resolve("monday.backup");
        target = home.resolve("restored").resolve("data");
    }

    @Test
    void aRestoredBrokerHasTheMessagesSubscriptionsAndUsersOfThatMoment() throws Exception {
        ferry.fill("orders", "consumed");
        ferry.drain("orders");
        ferry.fill("orders", "one", LARGE);
        JMSContext application = ferry.application();
        application
                .createSharedDurableConsumer(application.createTopic("prices"), "audit")
                .close();
        application.createProducer().send(application.createTopic("prices"), "price");
        addUser("ops", "--administer", "#", "--consume", "#");
        addUser("shop", "--administer", "orders");

        ferry.run("backup", file.toString(), "--user", "shop").assertFailed(NOT_ALLOWED, "administer");
        assertThat(file.getParent()).isEmptyDirectory();
        ferry.run("backup", file.toString(), "--user", "ops")
                .assertSaid("verified", "3 messages in 1 queue and 1 subscription");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(ferry.run("restore", file.toString(), "--check", "--json")
                        .json(Contents.class)
                        .bytes())
                .isEqualTo(Files.size(file));
        restore().assertSaid("is restored");

        ferry.run("check", "--data", target.toString()).assertSaid("is sound");
        try (Shell restored = new Shell(target.getParent()).start()) {
            restored.run("receive", "orders").assertFailed(NOT_ALLOWED, "user");
            try (JMSContext context = restored.factory().createContext("ops", "a long password")) {
                JMSConsumer orders = context.createConsumer(context.createQueue("orders"));
                assertThat(orders.receive(30_000).getJMSRedelivered()).isTrue();
                assertThat(orders.receiveBody(String.class, 30_000)).isEqualTo(LARGE);
                assertThat(orders.receiveNoWait()).isNull();
                assertThat(context.createSharedDurableConsumer(context.createTopic("prices"), "audit")
                                .receiveBody(String.class, 30_000))
                        .isEqualTo("price");
            }
        }
    }

    @Test
    void aBackupUnderTransactedAndXaLoadIsOneMoment() throws Exception {
        String[] ballast = Collections.nCopies(40, "x".repeat(100_000)).toArray(String[]::new);
        ferry.fill("ballast", ballast);
        long confirmedBefore;
        try (Bank bank = new Bank(ferry);
                Link link = open()) {
            bank.prepareATransferAndLeaveIt();
            bank.awaitTransfers(20);
            confirmedBefore = bank.confirmed();
            Backups.take(Administration.of(link), file, (stage, bytes, total) -> {
                if (stage.equals("Copying")) {
                    // All that the backup has yet to read goes, and the segments that it lies in would go with it.
                    ferry.drain("ballast");
                    bank.awaitTransfers(Bank.COINS);
                }
            });
        }

        assertThat(restore().err).contains("Prepared XA branches");
        try (Shell restored = new Shell(target.getParent()).start()) {
            assertThat(restored.drain("ballast")).containsExactly(ballast);
            Bank.audit(restored, confirmedBefore);
        }
    }

    @Test
    void aBackupThatIsCutShortOrChangedAnywhereIsRefusedByNameAndLeavesNothing() throws IOException {
        ferry.fill("orders", LARGE, "two");
        ferry.run("backup", file.toString()).assertSaid("verified");
        byte[] sound = Files.readAllBytes(file);
        int secondBlock = 8 + (1 << 20) + 8;

        for (int at : new int[] {0, 8, 11, 12, 5000, secondBlock - 1, secondBlock, sound.length - 1}) {
            assertRefused(Arrays.copyOf(sound, at), "cut short");
            byte[] changed = sound.clone();
            changed[at] ^= 1;
            assertRefused(changed, "at offset");
        }
        assertRefused(Arrays.copyOf(sound, sound.length + 1), "more after its last entry");
        assertRefused("orders".getBytes(UTF_8), "no backup at all");
    }

    @Test
    void neitherCommandReplacesAnything() throws IOException {
        ferry.run("backup", file.toString()).assertSaid("0 messages");
        ferry.run("backup", file.toString()).assertFailed(MISTAKE, "exists already");
        ferry.run("backup", home.resolve("nowhere/x").toString()).assertFailed(MISTAKE, "no directory");

        ferry.run("restore", file.toString(), "--data", ferry.data.toString())
                .assertFailed(MISTAKE, "not an empty directory");
        Path notes = Files.writeString(Files.createDirectories(target).resolve("notes"), "mine");
        restore().assertFailed(MISTAKE, "not an empty directory");
        assertThat(target.toFile().listFiles()).containsExactly(notes.toFile());
    }

    @Test
    void whatAKilledRestoreLeftStartsNoBrokerAndIsReplacedByTheNext() throws Exception {
        ferry.fill("orders", LARGE);
        ferry.run("backup", file.toString()).assertSaid("verified");
        Path whole = home.resolve("whole");
        Backups.restore(file, whole, (stage, bytes, total) -> {
            if (bytes == total) {
                copy(whole, target);
            }
        });

        assertThatThrownBy(new Shell(target.getParent())::start).hasMessageContaining("manifest");
        restore().assertSaid("1 message");
    }

    @Test
    void aClientOfTheOldBrokerDoesNotTakeTheRestoredOneForIt() throws Exception {
        CompletableFuture<JMSException> failure = new CompletableFuture<>();
        try (JMSContext client = ferry.factory().createContext();
                Shell restored = new Shell(target.getParent())) {
            client.setExceptionListener(failure::complete);
            client.createProducer().send(client.createQueue("orders"), "one");
            ferry.run("backup", file.toString()).assertSaid("verified");
            restore().assertSaid("is restored");
            ferry.stop();
            restored.start("listen", ferry.url().replace("ferry://", ""));

            assertThat(failure.get()).hasMessageContaining("other data");
            assertThat(restored.drain("orders")).containsExactly("one");
        }
    }

    @Test
    void oneBackupRunsAtATimeAndEndsWithItsConnection() throws Exception {
        try (Link link = open()) {
            Administration.of(link).beginBackup();
            ferry.run("backup", file.toString()).assertFailed(FAILED, "Another backup");
        }
        ferry.run("backup", file.toString()).assertSaid("verified");
    }

    @Test
    void aBrokerThatStopsMeanwhileLeavesNoFile() throws Exception {
        ferry.fill("orders", LARGE);
        try (Link link = open()) {
            assertThatThrownBy(() -> Backups.take(Administration.of(link), file, (stage, bytes, total) -> ferry.stop()))
                    .isInstanceOf(BrokerException.class);
        }
        assertThat(file.getParent()).isEmptyDirectory();
    }

    private void assertRefused(byte[] content, String finding) throws IOException {
        Files.write(file, content);
        restore().assertFailed(DAMAGED, file.toString(), finding);
        assertThat(target).doesNotExist();
    }

    private Result restore() {
        return ferry.run("restore", file.toString(), "--data", target.toString());
    }

    private Link open() throws BrokerException {
        return Links.open(
                BrokerUrl.parse(ferry.url() + "?reconnectTimeout=0"), Credentials.NONE, new CompletableFuture<>());
    }

    private void addUser(String name, String... rights) {
        ferry.environment.put("FERRY_PASSWORD", "a long password");
        List<String> command = new ArrayList<>(List.of("user", "add", name, "--data", ferry.data.toString()));
        command.addAll(List.of(rights));
        ferry.run(command.toArray(String[]::new)).assertSaid(name);
    }

    private static void copy(Path from, Path to) {
        try (Stream<Path> files = Files.list(from)) {
            Files.createDirectories(to);
            for (Path one : files.toList()) {
                Files.copy(one, to.resolve(one.getFileName()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
