package io.ferrymq.behaviour.crash;

import static io.ferrymq.behaviour.fixture.Texts.messagesOf;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.TestXid;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/** Holds the broker to all that the {@link Load} has reported, in every round so far. */
final class Audit {
    private final Map<String, Report> latest = new LinkedHashMap<>();
    private int messageCount;
    private int branchCount;

    void note(Report report) {
        latest.put(report.transaction(), report);
    }

    /** Acts as the transaction manager: commits what was decided, and of the rest every other branch. */
    void recover(XAJMSContext context) throws XAException, JMSException {
        XAResource resource = context.getXAResource();
        List<String> inDoubt =
                TestXid.recover(resource).stream().map(TestXid::transaction).toList();
        assertThat(inDoubt).as("recovered branches").containsAll(transactionsAt(Stage.PREPARED, Stage.ABANDONED));
        assertThat(transactionsAt(Stage.COMMITTED, Stage.ROLLED_BACK))
                .as("finished transactions")
                .noneMatch(inDoubt::contains);
        assertThat(effectsIn(context).keySet()).as("visible transactions").noneMatch(inDoubt::contains);

        for (String transaction : inDoubt) {
            Report report = latest.get(transaction);
            boolean commit =
                    report.stage() == Stage.DECIDED || (report.stage() != Stage.DOOMED && branchCount % 2 == 0);
            if (commit) {
                resource.commit(new TestXid(transaction), false);
            } else {
                resource.rollback(new TestXid(transaction));
            }
            note(report.at(commit ? Stage.COMMITTED : Stage.ROLLED_BACK));
            branchCount++;
        }
        assertThat(TestXid.recover(resource)).isEmpty();
    }

    /** Checks every transaction. One whose outcome was never confirmed must from now on keep the outcome it has. */
    void check(JMSContext context) throws JMSException {
        Map<String, Integer> effects = effectsIn(context);
        assertThat(latest.keySet()).as("transactions that were ended").containsAll(effects.keySet());
        for (Report report : List.copyOf(latest.values())) {
            int found = effects.getOrDefault(report.transaction(), 0);
            boolean committed = switch (report.stage()) {
                case COMMITTED, DECIDED -> true;
                case ENDING -> found > 0;
                case PREPARED, ABANDONED, DOOMED, ROLLED_BACK -> false;
            };
            assertThat(found).as("messages of %s", report).isEqualTo(committed ? report.size() : 0);
            note(report.at(committed ? Stage.COMMITTED : Stage.ROLLED_BACK));
        }
    }

    int messageCount() {
        return messageCount;
    }

    @Override
    public String toString() {
        return latest.size() + " transactions, " + messageCount + " messages, " + branchCount + " recovered branches";
    }

    /** Counts the messages that each transaction sent or moved, and checks that each is whole and in one place. */
    private Map<String, Integer> effectsIn(JMSContext context) throws JMSException {
        Map<String, Integer> effects = new HashMap<>();
        Set<String> ids = new HashSet<>();
        for (Queue queue : List.of(Load.WAITING, Load.DONE)) {
            for (Message message : messagesOf(context.createBrowser(queue))) {
                String id = message.getStringProperty(Load.ID);
                assertThat(ids.add(id)).as("%s is there once", id).isTrue();
                effects.merge(message.getStringProperty(Load.SENT_BY), 1, Integer::sum);
                String body = Load.bodyOf(id);
                if (queue.equals(Load.DONE)) {
                    effects.merge(message.getStringProperty(Load.MOVED_BY), 1, Integer::sum);
                    body = Integer.toString(body.hashCode());
                }
                assertThat(textOf(message)).as("the body of %s", id).isEqualTo(body);
            }
        }
        messageCount = ids.size();
        return effects;
    }

    private List<String> transactionsAt(Stage... stages) {
        return latest.values().stream()
                .filter(report -> List.of(stages).contains(report.stage()))
                .map(Report::transaction)
                .toList();
    }
}
