package io.ferrymq.broker.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.broker.embedded.ConfigFile;
import io.ferrymq.protocol.admin.PolicyLine;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.SettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoliciesTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "orders.eu, orders.eu, orders.*",
        "orders.eu, orders.*, orders.#",
        "orders, orders, orders.#",
        "orders.eu, '#.eu', '#'",
        "orders.eu, *.#, '#'",
        "orders.eu, *.eu, orders.#",
        "orders.eu, orders.#, '#.eu'",
        "orders.eu.late, '#.eu.late', orders.*.*",
    })
    void theMoreSpecificPatternWinsWhereverItIsWritten(String queue, String winner, String loser) throws IOException {
        String wins = "queue." + winner + ".maxMessages = 1\n";
        String loses = "queue." + loser + ".maxMessages = 2\n";

        assertThat(read(loses).of(Address.queue(queue)).maxMessages()).isEqualTo(2);
        assertThat(read(wins + loses).of(Address.queue(queue)).maxMessages()).isEqualTo(1);
        assertThat(read(loses + wins).of(Address.queue(queue)).maxMessages()).isEqualTo(1);
    }

    @Test
    void eachSettingHasAWinnerOfItsOwn() throws IOException {
        Policies policies = read("""
                queue.#.maxMessages = 10
                queue.#.maxBytes = 1MiB
                queue.#.expiryQueue = expired
                queue.orders.maxMessages = unlimited
                queue.orders.expiryQueue = none
                queue.orders.whenFull = dropOldest
                """);

        assertThat(policies.of(Address.queue("orders")))
                .isEqualTo(new Policy(
                        Policy.UNLIMITED,
                        1 << 20,
                        Policy.WhenFull.DROP_OLDEST,
                        new RetryPolicy(RetryPolicy.UNLIMITED, 0, 60_000),
                        "none",
                        true));
    }

    @Test
    void aLineHoldsOnlyForItsKindAndForAllThatASubscriptionCouldGet() throws IOException {
        Policies policies = read("""
                queue.#.maxMessages = 1
                queue.DLQ.audit.#.maxMessages = 2
                topic.prices.#.maxMessages = 3
                """);

        assertThat(policies.of(Address.queue("DLQ.orders"))).isEqualTo(Policy.DEFAULT);
        assertThat(policies.of(Address.queue("DLQ.audit")).maxMessages()).isEqualTo(2);
        assertThat(policies.of(Address.queue("prices")).maxMessages()).isEqualTo(1);
        assertThat(policies.of(Address.topic("prices.*")).maxMessages()).isEqualTo(3);
        assertThat(policies.of(Address.topic("#"))).isEqualTo(Policy.DEFAULT);
    }

    @Test
    void onlyThePatternHasALetterCaseAndAFileReadsAsEditorsSaveIt() throws IOException {
        Policies policies = read(String.join(
                "\r\n",
                "\uFEFF  Queue.Orders.MAXMESSAGES=1  ",
                "queue.orders.maxMessages : 2",
                "queue.größe\\ 1.whenFull = DROPOLDEST\t",
                "queue.blank.maxBytes =",
                "memoryBudget = 1MiB"));

        assertThat(policies.lines())
                .map(PolicyLine::toString)
                .containsExactly(
                        "queue.Orders.maxMessages = 1",
                        "queue.größe 1.whenFull = DROPOLDEST",
                        "queue.orders.maxMessages = 2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "queue.orders.maxMessages = 0 | from 1 to 2147483647, or unlimited",
                "queue.orders.maxMessages = 10,000 | a whole number",
                "queue.orders.maxBytes = lots | a size such as",
                "queue.orders.whenFull = block | one of deadLetterOldest, dropOldest, refuse",
                "queue.orders.maxMesages = 5 | maxMessages, maxBytes",
                "queues.orders.maxMessages = 5 | queue.PATTERN.SETTING",
                "queue.maxMessages = 5 | queue.PATTERN.SETTING",
                "queue..maxMessages = 5 | queue.PATTERN.SETTING",
                "queue.my orders.maxMessages = 5 | backslash before any space",
                "queue.orders*.maxMessages = 5 | A wildcard is a whole word",
                "queue.orders.>.maxMessages = 5 | A wildcard is a whole word",
                "queue.orders.expiryQueue = expired.* | a queue's name",
                "queue.orders.expiryQueue = expired # for now | a queue's name",
                "queue.DLQ.#.whenFull = deadLetterOldest | never dead-lettered again",
                "queue.DLQ.#.maxDeliveryAttempts = 3 | never dead-lettered again",
                "queue.DLQ.#.expiryQueue = expired | never expire",
            })
    void aMistakeIsNamedWithItsFile(String line, String advice) {
        assertThatThrownBy(() -> read(line))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("ferry.properties", line.substring(0, line.indexOf(' ')), advice);
    }

    private Policies read(String text) throws IOException {
        return new ConfigFile(Files.writeString(directory.resolve("ferry.properties"), text)).read();
    }
}
