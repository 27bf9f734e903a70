package io.ferrymq.behaviour.crash;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;

/**
 * The JVMs that run the {@link Load}, and the audit of what they report. Owned by the test's thread; each JVM's output
 * is read by a thread of its own.
 */
final class Clients implements AutoCloseable {
    final Audit audit = new Audit();
    final Manager manager = new Manager(audit);

    private record Client(int number, ChildJvm jvm, Background<String> log) {}

    private final int pauseMillis;
    private final Function<Role, String> urls;
    private final Deque<Client> running = new ArrayDeque<>();
    private final Set<Role> abandoning = ConcurrentHashMap.newKeySet();
    private int started;

    Clients(int pauseMillis, Function<Role, String> urls) {
        this.pauseMillis = pauseMillis;
        this.urls = urls;
    }

    /** Makes the durable subscription, which must be there before anything is published. */
    static void prepare(JMSContext context) {
        Route.NEWS.consumerIn(context).close();
    }

    /** Starts one more, and returns its process id. */
    long start() throws IOException {
        Stream<String> settings = Stream.of(++started, pauseMillis).map(String::valueOf);
        String[] arguments =
                Stream.concat(settings, Stream.of(Role.values()).map(urls)).toArray(String[]::new);
        ChildJvm jvm = new ChildJvm(Load.class, List.of(), arguments);
        abandoning.clear();
        running.add(new Client(started, jvm, Background.call(() -> follow(jvm))));
        return jvm.pid();
    }

    /** Waits until consumers have seen this many more messages. */
    void awaitProgress(int messages) {
        int goal = audit.messageCount() + messages;
        await(() -> audit.messageCount() >= goal);
    }

    /** Waits until a sender and a mover have each left a branch in doubt, since the last start. */
    void awaitAbandonedBranches() {
        await(() -> abandoning.containsAll(List.of(Role.XA_SENDER, Role.XA_MOVER)));
    }

    /** Waits for the condition, and fails with a client's log if it has ended by itself. */
    void await(BooleanSupplier condition) {
        eventually(() -> {
            for (Client client : running) {
                if (!client.jvm().isAlive()) {
                    throw new IllegalStateException(
                            "A client has ended:\n" + client.log().result());
                }
            }
            assertThat(condition.getAsBoolean()).as("progress").isTrue();
        });
    }

    /** Kills the oldest with {@code kill -9}, and reads all that it had reported. */
    void killOldest() throws IOException {
        await(() -> true);
        Client client = running.remove();
        try (ChildJvm jvm = client.jvm()) {
            jvm.kill();
            client.log().result();
        }
    }

    void recover(XAJMSContext context) throws XAException {
        int oldestAlive =
                running.isEmpty() ? Integer.MAX_VALUE : running.element().number();
        manager.recover(context.getXAResource(), unit -> Integer.parseInt(unit.split("-", -1)[1]) < oldestAlive);
    }

    /** Finishes the branches and consumes the rest, once all clients are dead, and returns the audit's summary. */
    String verify(FerryConnectionFactory factory, int interruptions) throws JMSException, XAException {
        try (XAJMSContext xa = factory.createXAContext();
                JMSContext transacted = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            recover(xa);
            assertThat(TestXid.recover(xa.getXAResource()))
                    .as("branches that had been finished")
                    .isEmpty();
            audit.drain(transacted);
        }
        return audit.verify(interruptions) + "; " + manager.recovered() + " recovered branches";
    }

    @Override
    public void close() throws IOException {
        for (Client client : running) {
            client.jvm().close();
        }
    }

    /** Returns the lines that were not reports. */
    private String follow(ChildJvm jvm) throws IOException {
        StringBuilder log = new StringBuilder();
        for (String line = jvm.readLine(); line != null; line = jvm.readLine()) {
            Report report = Report.parse(line).orElse(null);
            if (report == null) {
                log.append(line).append('\n');
                continue;
            }
            audit.note(report);
            manager.note(report);
            if (report instanceof Report.Progress progress && progress.stage() == Stage.ABANDONED) {
                abandoning.add(Role.of(progress.unit()));
            }
        }
        return log.toString();
    }
}
