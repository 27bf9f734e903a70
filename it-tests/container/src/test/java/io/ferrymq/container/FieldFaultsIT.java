package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.named;
import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.DeclaredBean.onTopic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ferrymq.container.field.Neighbour;
import io.ferrymq.container.field.Packer;
import io.ferrymq.container.field.SlowCommit;
import io.ferrymq.container.relays.Relay;
import java.util.List;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Faults that users of other adapters have met, and that no other class here has a test for. */
@ArquillianTest
class FieldFaultsIT extends DeskFixture {
    @Test
    void twoApplicationsWithOneDurableBeanClassEachGetEveryObjectAsTheirOwnCopyOfItsClass() {
        DeclaredBean packer = onTopic(Packer.TOPIC).of(Packer.class).with("subscriptionDurability", "Durable");

        whileDeployed(
                Archives.war("left", packer),
                () -> whileDeployed(Archives.war("right", packer), () -> {
                    desk.publish(Packer.TOPIC, List.of("gift"));

                    assertThat(awaitRelayed(Packer.TOPIC, 4)).containsExactly("gift", "gift", "gift", "gift");
                }));
    }

    @Test
    void beanThatSeesAMessageBeforeItsRowSucceedsOnALaterAttempt() {
        Archive<?> beans = Archives.war(
                "slow",
                onQueue(SlowCommit.WRITER).of(SlowCommit.class),
                onQueue(SlowCommit.READER).of(SlowCommit.class).with("redeliveryDelay", 100));

        whileDeployed(beans, () -> {
            desk.send(SlowCommit.WRITER, List.of("order"));
            assertEachOnce(awaitRelayed(SlowCommit.READER, 1), List.of("order"));
        });
    }

    @Test
    void queueThatAnotherModuleDefinesIsFoundOrTheRefusalNamesTheLookupAndTheFix() {
        for (String namespace : List.of("app", "global")) {
            assertFoundOrExplained(
                    namespace,
                    ShrinkWrap.create(JavaArchive.class, "queues.jar").addClass(Neighbour.class));
            assertFoundOrExplained(
                    namespace, ShrinkWrap.create(WebArchive.class, "queues.war").addClass(Neighbour.class));
        }
    }

    private void assertFoundOrExplained(String namespace, Archive<?> neighbour) {
        String lookup = "java:" + namespace + "/jms/neighbour";
        EnterpriseArchive ear = ShrinkWrap.create(EnterpriseArchive.class, "neighbours.ear")
                .addAsModule(relay(named("beans").with("destinationLookup", lookup)))
                .addAsModule(neighbour);

        Throwable refusal = catchThrowable(() -> server.deploy(ear));

        if (refusal != null) {
            assertThat(refusal).hasMessageContainingAll(lookup, "the bean's own module");
            return;
        }
        try {
            int before = desk.texts(Relay.outputOf(namespace)).size();
            desk.send(namespace, List.of("found"));
            assertThat(awaitRelayed(namespace, before + 1)).containsOnly("found#1");
        } finally {
            server.undeploy(ear);
        }
    }
}
