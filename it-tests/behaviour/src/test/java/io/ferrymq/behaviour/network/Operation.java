package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.reportingTo;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.network.Rig.PRICES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.faults.CommandCode;
import io.ferrymq.jms.destination.FerryQueue;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.function.Executable;

/** The calls that must take effect exactly once. Each works on a queue, branch or subscription of its own name. */
enum Operation {
    SEND(CommandCode.SEND, "a"),
    ASYNCHRONOUS_SEND(CommandCode.SEND, "a", "b", "c"),
    COMMIT(CommandCode.COMMIT, "a", "b"),
    UNSUBSCRIBE(CommandCode.UNSUBSCRIBE),
    ONE_PHASE_COMMIT(CommandCode.COMMIT, "a"),
    PREPARE(CommandCode.PREPARE, "a"),
    SECOND_PHASE_COMMIT(CommandCode.FINISH, "a"),
    SECOND_PHASE_ROLLBACK(CommandCode.FINISH);

    final CommandCode command;
    private final String texts;

    Operation(CommandCode command, String... texts) {
        this.command = command;
        this.texts = String.join(",", texts);
    }

    /** Does all that comes before the command, and returns the rest. */
    Executable arrange(Client client) throws XAException {
        return switch (this) {
            case SEND -> sending(client.context());
            case ASYNCHRONOUS_SEND -> sendingAsynchronously(client.context());
            case COMMIT -> committing(client.context(JMSContext.SESSION_TRANSACTED));
            case UNSUBSCRIBE -> unsubscribing(client.context());
            default -> completing(client.branchThatSent(xid(), queue(), "a"));
        };
    }

    void assertDoneOnce(Client client) throws XAException {
        assertThat(String.join(",", client.contentOf(queue()))).as(name()).isEqualTo(texts);
        assertThat(client.preparedBranches()).as(name()).doesNotContain(xid());
        if (this == UNSUBSCRIBE) {
            assertThatThrownBy(() -> client.context().unsubscribe(name()))
                    .isInstanceOf(InvalidDestinationRuntimeException.class);
        }
    }

    private Executable sending(JMSContext context) {
        return () -> send(context, queue(), "a");
    }

    private Executable sendingAsynchronously(JMSContext context) {
        List<String> heard = new CopyOnWriteArrayList<>();
        JMSProducer producer = context.createProducer().setAsync(reportingTo(heard::add));
        return () -> {
            send(producer, queue(), List.of("a", "b", "c"));
            eventually(() -> assertThat(heard).containsExactly("a", "b", "c"));
        };
    }

    private Executable committing(JMSContext context) {
        send(context, queue(), "a", "b");
        return context::commit;
    }

    private Executable unsubscribing(JMSContext context) {
        context.createSharedDurableConsumer(PRICES, name()).close();
        return () -> context.unsubscribe(name());
    }

    private Executable completing(XAResource resource) throws XAException {
        if (command == CommandCode.FINISH) {
            resource.prepare(xid());
        }
        return switch (this) {
            case ONE_PHASE_COMMIT -> () -> resource.commit(xid(), true);
            case SECOND_PHASE_COMMIT -> () -> resource.commit(xid(), false);
            case SECOND_PHASE_ROLLBACK -> () -> resource.rollback(xid());
            default ->
                () -> {
                    assertThat(resource.prepare(xid())).isEqualTo(XAResource.XA_OK);
                    resource.commit(xid(), false);
                };
        };
    }

    private Queue queue() {
        return new FerryQueue(name());
    }

    private TestXid xid() {
        return new TestXid(name());
    }
}
