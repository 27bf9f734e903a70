package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.named;
import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.DeclaredBean.onTopic;
import static io.ferrymq.container.app.Post.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.container.annotated.QueueBean;
import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Gate;
import io.ferrymq.container.app.Journal;
import io.ferrymq.container.app.Listener;
import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.strangers.Stranger;
import jakarta.jms.JMSContext;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** The standard activation properties, by annotation and in {@code ejb-jar.xml}, and those of other adapters. */
@ArquillianTest
public class ActivationPropertiesIT {
    private static final Map<String, String> NORTH = Map.of("region", "north");
    private static final Map<String, String> SOUTH = Map.of("region", "south");

    @Deployment
    public static WebArchive application() {
        return Archives.war(
                        "activation",
                        named("declaredOnQueue")
                                .with("destinationLookup", "java:app/jms/receipts")
                                .with("destinationType", "jakarta.jms.Queue")
                                .with("connectionFactoryLookup", "java:app/jms/trusting")
                                .with("messageSelector", "region <> 'south'")
                                .with("acknowledgeMode", "Auto-acknowledge"),
                        named("declaredOnTopic")
                                // With no destinationType, TomEE guesses one from the name.
                                .with("destinationLookup", "java:app/jms/ratesTopic")
                                .with("subscriptionDurability", "Durable")
                                .with("subscriptionName", "board")
                                .with("clientId", "bank"),
                        onQueue("java:app/jms/byName").called("byJndiName"),
                        onQueue("jms/plain").called("withoutJndi").with("useJNDI", false),
                        onTopic("legacy")
                                .with("destinationType", "javax.jms.Topic")
                                .with("subscriptionDurability", "NonDurable"),
                        sharing("firstSharer"),
                        sharing("secondSharer"))
                .addPackage(QueueBean.class.getPackage())
                .addClass(Stranger.class);
    }

    @Test
    void annotatedQueueBeanGetsWhatItSelectsAndRetriesInDupsOkMode() {
        Post.XA.send("invoices", List.of("unwanted"), SOUTH);
        Post.XA.send("invoices", List.of("flaky"), Map.of("region", "north", Listener.THROWS, 1));
        Post.XA.send("invoices", List.of("wanted"), NORTH);

        awaitLabels("invoices", "flaky#1", "flaky#2", "wanted#1");
        assertThat(Post.textOf(Post.XA.awaitOne("invoices"))).isEqualTo("unwanted");
    }

    @Test
    void annotatedBeanTakesTheSettingsOfItsConnectionFactory() {
        assertReadsStrangers("invoices");
    }

    @Test
    void annotatedTopicBeanGetsWhatItSelects() {
        Post.XA.publish("prices", List.of("unwanted"), SOUTH);
        Post.XA.publish("prices", List.of("wanted"), NORTH);

        assertThat(Journal.awaitLabels("prices", 1)).containsExactly("wanted#1");
    }

    @Test
    void annotatedTopicBeanHoldsTheDurableSubscriptionOfItsClientIdAndName() {
        assertSubscriptionInUse("java:app/jms/shop", "ticker");
    }

    @Test
    void declaredQueueBeanGetsWhatItSelects() {
        Post.XA.send("receipts", List.of("unwanted"), SOUTH);
        Post.XA.send("receipts", List.of("wanted"), NORTH);

        awaitLabels("receipts", "wanted#1");
        assertThat(Post.textOf(Post.XA.awaitOne("receipts"))).isEqualTo("unwanted");
    }

    @Test
    void declaredBeanTakesTheSettingsOfItsConnectionFactory() {
        assertReadsStrangers("receipts");
    }

    @Test
    void declaredTopicBeanHoldsTheDurableSubscriptionOfItsClientIdAndName() {
        Post.XA.publish("rates", List.of("up"), Map.of());

        awaitLabels("rates", "up#1");
        assertSubscriptionInUse("java:app/jms/bank", "board");
    }

    @Test
    void destinationIsTriedInJndi() {
        Post.XA.send("physical", "found");

        awaitLabels("physical", "found#1");
    }

    @Test
    void withUseJndiOffDestinationIsANameInTheBroker() {
        Post.XA.send("jms/plain", "found");

        awaitLabels("jms/plain", "found#1");
    }

    @Test
    void destinationTypeMayBeThatOfJavaEe() {
        Post.XA.publish("legacy", List.of("found"), Map.of());

        awaitLabels("legacy", "found#1");
    }

    @Test
    void beansThatShareASubscriptionSplitItsMessages() {
        Post.XA.publish("chores", numbered(2), Map.of(Listener.WAITS, true));

        // Each bean has one session, which its first message occupies.
        assertThat(Journal.awaitCalls("chores", 2)).map(Call::text).containsExactlyInAnyOrder("0", "1");
        Gate.open("chores");
    }

    private static DeclaredBean sharing(String name) {
        return onTopic("chores")
                .called(name)
                .with("subscriptionName", "crew")
                .with("shareSubscriptions", true)
                .with("maxSessions", 1);
    }

    private static void assertReadsStrangers(String queue) {
        try (JMSContext context = Post.XA.createContext()) {
            context.createProducer().setProperty("region", "north").send(context.createQueue(queue), new Stranger("x"));
        }
        awaitLabels(queue, "Stranger[name=x]#1");
    }

    private static void assertSubscriptionInUse(String factoryWithClientId, String subscription) {
        try (JMSContext context = new Post(factoryWithClientId).createContext()) {
            assertThatThrownBy(() -> context.unsubscribe(subscription))
                    .hasMessageContainingAll(subscription, "still has a consumer");
        }
    }

    private static void awaitLabels(String destination, String... labels) {
        Patience.await()
                .untilAsserted(() ->
                        assertThat(Journal.calls(destination)).map(Call::label).containsSubsequence(labels));
    }
}
