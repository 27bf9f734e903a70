package io.ferrymq.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.admin.PolicyLine;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.message.ByteWriter;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.XAJMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;

class ChangingTest extends CommandTest {
    @Test
    void whatCannotBeUndoneNeedsConsent() {
        ferry.fill("DLQ.orders", "a", "b");
        for (String command :
                List.of("purge DLQ.orders", "delete DLQ.orders", "move DLQ.orders --to x", "redrive orders")) {
            ferry.piping("y\n", command.split(" ")).assertFailed(MISTAKE, "2 messages", "--yes");
            ferry.answering("", command.split(" ")).assertFailed(FAILED, "Nothing was changed");
        }
        ferry.run("purge", "DLQ.orders", "--yes", "--selector", " ").assertFailed(MISTAKE, "empty");
        assertThat(ferry.show("DLQ.orders").depth()).isEqualTo(2);

        ferry.answering(" Yes ", "purge", "DLQ.orders").assertSaid("Purged 2 messages from the queue 'DLQ.orders'.");

        assertThat(ferry.questions).endsWith("This will purge 2 messages from the queue 'DLQ.orders'. Go on? [y/N] ");
        assertThat(ferry.drain("DLQ.orders")).isEmpty();
    }

    @Test
    void purgeAndMoveTouchOnlyWhatIsSelected() {
        ferry.fill("orders", "a", "b", "c");
        ferry.run("send", "orders", "--text", "test", "-p", "test:boolean=true").assertSaid("Sent");
        String id = ferry.run("send", "orders", "--text", "d", "--json")
                .json(Send.Sent.class)
                .id();

        assertThat(ferry.run("purge", "orders", "--selector", "test", "-y", "--json")
                        .json(JobCommand.Outcome.class))
                .isEqualTo(new JobCommand.Outcome(1, 0));
        ferry.run("move", "orders", "--to", "parked", "--id", id, "-y").assertSaid("Moved 1 message");
        ferry.run("move", "orders", "--to", "parked", "--limit", "2", "-y").assertSaid("to the queue 'parked'");
        ferry.run("purge", "orders", "--id", id, "-y").assertFailed(NOT_FOUND, "--id");
        ferry.run("move", "orders", "--to", "", "-y").assertFailed(MISTAKE, "name");

        assertThat(ferry.drain("parked")).containsExactly("d", "a", "b");
        assertThat(ferry.drain("orders")).containsExactly("c");
    }

    @Test
    void deadLettersAreFoundByExceptionAndSentBack() throws Exception {
        ferry.fill("orders", "a", "b", "c");
        ferry.deadLetter(
                "orders",
                "java.sql.SQLException: no table",
                "java.io.IOException: late",
                "java.sql.SQLException: no row");
        ferry.fill("DLQ.orders", "never failed");

        assertThat(ferry.run("dead-letters").rows().get(1)).startsWith("DLQ.orders 4");
        assertThat(ferry.run("dead-letters", "orders").rows())
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("COUNT EXCEPTION"),
                        row -> assertThat(row)
                                .startsWith("2 java.sql.SQLException")
                                .endsWith("no table"),
                        row -> assertThat(row).startsWith("1 java.io.IOException"));
        ferry.run("browse", "DLQ.orders", "--exception", "java.io.IOException").assertSaid("IOException: late");

        assertThat(ferry.run("redrive", "DLQ.orders", "--exception", "SQLException", "-y").err)
                .contains("full name");
        ferry.run("redrive", "DLQ.orders", "--exception", "java.sql.SQLException", "-y")
                .assertSaid("Sent back 2");
        assertThat(ferry.drain("orders")).containsExactly("a", "c");
        ferry.run("move", "DLQ.orders", "--to", "parked", "-y").assertSaid("Moved 2");
        ferry.run("redrive", "parked", "-y").assertFailed(FAILED, "1 message had to stay");
        assertThat(ferry.drain("orders")).containsExactly("b");
        ferry.run("redrive", "invoices", "-y").assertFailed(NOT_FOUND, "'DLQ.invoices'");
    }

    @Test
    void aPausedQueueDeliversNothingUntilItIsResumed() {
        ferry.fill("orders", "a");

        ferry.run("pause", "orders").assertSaid("Paused");
        ferry.run("pause", "orders").assertSaid("already paused");
        ferry.run("queues").assertSaid("paused");
        assertThat(ferry.drain("orders")).isEmpty();

        ferry.run("resume", "orders").assertSaid("Resumed");
        assertThat(ferry.drain("orders")).containsExactly("a");
    }

    @Test
    void destinationsAreCreatedAndDeleted() {
        ferry.run("create", "orders").assertSaid("Created the queue orders");
        assertThat(ferry.run("create", "orders", "--json").json(Changed.class).changed())
                .isFalse();
        ferry.run("create", "prices", "--topic").assertSaid("Created the topic prices");
        JMSContext context = ferry.application();
        try (JMSConsumer unused = context.createConsumer(context.createQueue("orders"))) {
            ferry.run("delete", "orders", "-y").assertFailed(FAILED, "consumer");
        }
        context.createSharedDurableConsumer(context.createTopic("prices"), "audit")
                .close();

        ferry.run("delete", "orders", "-y").assertSaid("Deleted the queue 'orders'");
        ferry.run("delete", "audit", "--subscription", "-y").assertSaid("Deleted the durable subscription 'audit'");
        ferry.run("delete", "prices", "--topic", "-y").assertSaid("Deleted the topic 'prices'");

        ferry.run("delete", "prices", "--topic", "-y").assertFailed(NOT_FOUND, "prices");
        ferry.run("status").assertSaid("0 queues, 0 subscriptions");
    }

    @Test
    void anInDoubtBranchIsDecidedAndThenForgotten() throws Exception {
        String kept = prepare(7, "kept");
        String dropped = prepare(-7, "dropped");
        assertThat(ferry.run("tx").rows())
                .hasSize(3)
                .anyMatch(row -> row.matches(kept + " prepared .* 1 0 queue orders"));
        ferry.run("tx", "commit", kept).assertFailed(MISTAKE, "commit 1 send", "--yes");
        ferry.run("tx", "forget", kept, "-y").assertFailed(FAILED, "still prepared");
        ferry.run("tx", "commit", kept.substring(0, 5), "-y").assertFailed(NOT_FOUND, "no branch");

        ferry.run("tx", "-y", "commit", kept).assertSaid("Committed " + kept);
        ferry.run("tx", "rollback", "-y", "--", dropped).assertSaid("Rolled back " + dropped);

        assertThat(ferry.drain("orders")).containsExactly("kept");
        ferry.run("tx", "commit", "-y", "--", dropped).assertFailed(FAILED, "already heuristically-rolled-back");
        ferry.run("tx", "forget", "-y", "--", dropped).assertSaid("Forgot");
        assertThat(ferry.run("tx", "list", "--json").json(BranchInfo[].class))
                .extracting(BranchInfo::state)
                .containsExactly(BranchInfo.State.HEURISTICALLY_COMMITTED);
    }

    @Test
    void policiesAreListedAndReloaded() throws Exception {
        Path file = ferry.restartWith("queue.#.maxMessages = 100", "queue.orders.maxMessages = 5");
        assertThat(ferry.run("policies").rows()).hasSize(3);
        assertThat(ferry.run("policies", "orders").rows())
                .containsExactly("KIND PATTERN SETTING VALUE", "queue orders maxMessages 5");
        ferry.fill("orders", "a");
        assertThat(ferry.run("show", "orders").rows()).contains("Policy maxMessages = 5");

        Files.writeString(file, "topic.#.maxMessages = many");
        ferry.run("policies", "--reload").assertFailed(FAILED, "'many'");
        Files.writeString(file, "topic.#.maxMessages = 7");

        assertThat(ferry.run("policies", "prices", "--topic", "--reload", "--json")
                        .json(PolicyLine[].class))
                .containsExactly(new PolicyLine("topic", "#", "maxMessages", "7"));
    }

    @Test
    void aFullQueueStopsSendAndMoveAndTheySayHowFarTheyGot() throws Exception {
        ferry.restartWith("queue.small.maxMessages = 1500");
        String[] lines = IntStream.range(0, 3000).mapToObj(Integer::toString).toArray(String[]::new);
        ferry.fill("orders", lines);

        ferry.piping(String.join("\n", lines), "send", "small", "--lines")
                .assertFailed(FAILED, "maxMessages", "The lines up to 1000 were sent.");
        assertThat(ferry.drain("small")).hasSize(1000).endsWith("999");
        Result moving = ferry.run("move", "orders", "--to", "small", "-y");

        long moved = ferry.show("small").depth();
        moving.assertFailed(FAILED, "maxMessages", "Moved at least " + moved + " messages");
        assertThat(ferry.show("orders").depth()).isEqualTo(3000 - moved);
    }

    private String prepare(int format, String text) throws Exception {
        ByteWriter parts = new ByteWriter(32).putInt(format).putString(text).putString("ferry");
        Xid xid = BranchId.read(parts.view());
        try (XAJMSContext context = ferry.factory().createXAContext()) {
            XAResource resource = context.getXAResource();
            resource.start(xid, XAResource.TMNOFLAGS);
            context.createProducer().send(context.createQueue("orders"), text);
            resource.end(xid, XAResource.TMSUCCESS);
            resource.prepare(xid);
        }
        return xid.toString();
    }
}
