package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.app.Rows;
import io.ferrymq.container.relays.Relay;
import io.ferrymq.container.relays.StoringRelay;
import io.ferrymq.container.server.Names;
import jakarta.transaction.UserTransaction;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Counts the syncs that the JVM really makes in the data directory. The beans have one session, so no two messages can
 * share a sync.
 */
@ArquillianTest
@Tag(Names.EMBEDDED_BROKER)
public class SyncsIT {
    private static final int MESSAGES = 200;
    /** The transaction that sends all the messages. */
    private static final int SYNCS_TO_LOAD = 1;

    /** The broker's own threads also seal an idle log and fill spare files. */
    private record Syncs(long all, long onServerThreads) {}

    @Deployment
    public static WebArchive application() {
        return Archives.war(
                "syncs",
                onQueue("onePhase").of(Relay.class).with("maxSessions", 1),
                onQueue("twoPhases").of(StoringRelay.class).with("maxSessions", 1));
    }

    @Test
    void beanThatReceivesAndSendsCommitsWithOneSync() throws Exception {
        Syncs syncs = syncsToRelay("onePhase");

        assertThat(syncs.onServerThreads()).isLessThanOrEqualTo(SYNCS_TO_LOAD + MESSAGES);
        assertThat(syncs.all()).isBetween((long) MESSAGES, MESSAGES * 5L / 4);
    }

    @Test
    void beanThatAlsoInsertsARowNeedsTwoPhasesAndTwoSyncs() throws Exception {
        Rows.createTable();
        Syncs syncs = syncsToRelay("twoPhases");

        assertThat(syncs.onServerThreads()).isLessThanOrEqualTo(SYNCS_TO_LOAD + 2 * MESSAGES);
        assertThat(syncs.all()).isGreaterThanOrEqualTo(2 * MESSAGES);
    }

    private static Syncs syncsToRelay(String queue) throws Exception {
        Path directory = Path.of(System.getProperty(Names.DATA_DIRECTORY_PROPERTY));
        Path dump = directory.resolveSibling(queue + ".jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            relayAll(queue);
            recording.dump(dump);
        }
        List<RecordedEvent> forces = RecordingFile.readAllEvents(dump).stream()
                .filter(force -> String.valueOf(force.getString("path")).startsWith(directory.toString()))
                .toList();
        Syncs syncs = new Syncs(
                forces.size(),
                forces.stream()
                        .filter(force -> !Names.isFerrysThread(force.getThread().getJavaName()))
                        .count());
        System.out.println(MESSAGES + " messages through " + queue + ": " + syncs);
        return syncs;
    }

    private static void relayAll(String queue) throws Exception {
        UserTransaction transaction = Post.lookUp("java:comp/UserTransaction", UserTransaction.class);
        transaction.begin();
        Post.XA.send(queue, Post.numbered(MESSAGES), Map.of());
        transaction.commit();
        Patience.await().until(() -> Post.XA.browse(Relay.outputOf(queue)).size() == MESSAGES);
    }
}
