package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.named;
import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.DeclaredBean.onTopic;
import static io.ferrymq.container.app.Listener.ALWAYS;
import static io.ferrymq.container.app.Listener.ROLLS_BACK;
import static io.ferrymq.container.app.Listener.THROWS;
import static io.ferrymq.container.app.Listener.WAITS;
import static io.ferrymq.container.app.Post.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Gate;
import io.ferrymq.container.app.Journal;
import io.ferrymq.container.app.Parcel;
import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.strangers.Stranger;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Order, concurrency, retries, dead letters and bodies, for beans with the container's transactions. */
@ArquillianTest
public class DeliveryIT {
    /** How long something that must not happen is given to happen. */
    private static final Duration GRACE = Duration.ofMillis(600);

    @Deployment
    public static WebArchive application() {
        return Archives.war(
                        "delivery",
                        onQueue("ordered").with("maxSessions", 1),
                        onQueue("orderedFailures")
                                .with("maxSessions", 1)
                                .with("redeliveryDelay", 50)
                                .with("maxDeliveryAttempts", 3),
                        onQueue("byDefault"),
                        onQueue("four").with("maxSessions", 4),
                        onQueue("three").with("maxSession", 3),
                        onQueue("two").with("endpointPoolMaxSize", 2),
                        onQueue("crowded").with("maxSessions", 500),
                        onTopic("news").with("maxSessions", 8),
                        onTopic("weather").with("maxSessions", 1),
                        onTopic("weather").called("moreWeather").with("maxSessions", 8),
                        onQueue("backOff").with("redeliveryDelay", 150),
                        onQueue("capped")
                                .with("redeliveryDelay", 1)
                                .with("maxRedeliveryDelay", 4)
                                .with("maxDeliveryAttempts", 50),
                        onQueue("patient").with("maxSessions", 2).with("redeliveryDelay", 3_600_000),
                        twoAttempts(onQueue("throwing")),
                        twoAttempts(onQueue("rollingBack")),
                        twoAttempts(onTopic("alerts"))
                                .with("subscriptionDurability", "Durable")
                                .with("subscriptionName", "pager"),
                        onQueue("parcels"),
                        twoAttempts(onQueue("strangers")),
                        named("welcoming")
                                .with("destination", "guests")
                                .with("trustedPackages", Stranger.class.getPackageName()))
                .addClass(Stranger.class);
    }

    @Test
    void oneSessionKeepsTheOrder() {
        Post.XA.send("ordered", numbered(200), Map.of());

        assertThat(Journal.awaitCalls("ordered", 200)).map(Call::text).isEqualTo(numbered(200));
    }

    @Test
    void oneSessionKeepsTheOrderThroughFailures() {
        Post.XA.send("orderedFailures", List.of("a"), Map.of(THROWS, 2));
        Post.XA.send("orderedFailures", List.of("b"), Map.of(ROLLS_BACK, 1));
        Post.XA.send("orderedFailures", List.of("poison"), Map.of(THROWS, ALWAYS));
        Post.XA.send("orderedFailures", "c");

        assertThat(Journal.awaitLabels("orderedFailures", 9))
                .containsExactly("a#1", "a#2", "a#3", "b#1", "b#2", "poison#1", "poison#2", "poison#3", "c#1");
    }

    @Test
    void sixteenSessionsRunAtOnceByDefault() {
        assertRunsAtOnce("byDefault", 16);
    }

    @Test
    void maxSessionsRunAtOnceAndNoMore() {
        assertRunsAtOnce("four", 4);
    }

    @Test
    void otherAdaptersNamesForMaxSessionsAreUnderstood() {
        assertRunsAtOnce("three", 3);
        assertRunsAtOnce("two", 2);
    }

    @Test
    void sessionsBeyondTheServersEndpointCapCostNoMessageAnAttempt() {
        assertRunsAtOnce("crowded", Names.ENDPOINT_CAP);
    }

    @Test
    void topicBeanGetsEachMessageOnceHoweverManySessionsItHas() {
        Post.XA.publish("news", numbered(40), Map.of(WAITS, true));
        awaitSteadily("news", 8);
        Gate.open("news");

        assertThat(awaitSteadily("news", 40)).map(Call::text).containsExactlyInAnyOrderElementsOf(numbered(40));
    }

    @Test
    void twoBeansOnOneTopicEachGetEveryMessage() {
        Post.XA.publish("weather", numbered(20), Map.of());

        List<String> twice = new ArrayList<>(numbered(20));
        twice.addAll(numbered(20));
        assertThat(awaitSteadily("weather", 40)).map(Call::text).containsExactlyInAnyOrderElementsOf(twice);
    }

    @Test
    void delayBetweenAttemptsDoubles() {
        Post.XA.send("backOff", List.of("slow"), Map.of(THROWS, 3));

        List<Call> calls = Journal.awaitCalls("backOff", 4);
        assertThat(calls.get(1).atMillis() - calls.get(0).atMillis()).isGreaterThanOrEqualTo(150);
        assertThat(calls.get(2).atMillis() - calls.get(1).atMillis()).isGreaterThanOrEqualTo(300);
        assertThat(calls.get(3).atMillis() - calls.get(2).atMillis()).isGreaterThanOrEqualTo(600);
    }

    /** Without the limit, the last of these delays would be of days. */
    @Test
    void delayStopsDoublingAtMaxRedeliveryDelay() {
        Post.XA.send("capped", List.of("stubborn"), Map.of(ROLLS_BACK, 30));

        assertThat(Journal.awaitLabels("capped", 31)).endsWith("stubborn#31");
    }

    @Test
    void messagesThatWaitForAnotherAttemptHoldNoSession() {
        Post.XA.send("patient", List.of("a", "b", "c"), Map.of(THROWS, 1));
        Journal.awaitCalls("patient", 3);
        Post.XA.send("patient", "d");

        assertThat(Journal.awaitLabels("patient", 4)).containsExactlyInAnyOrder("a#1", "b#1", "c#1", "d#1");
    }

    @Test
    void deadLetterTellsItsOriginItsAttemptsAndTheBeansException() throws JMSException {
        Post.XA.send("throwing", List.of("poison"), Map.of(THROWS, ALWAYS, "customer", "c-7"));

        Message letter = assertDeadLettered("throwing", "throwing");
        assertThat(letter.getStringProperty("JMS_FerryFailure"))
                .isEqualTo("java.lang.IllegalArgumentException: Cannot handle poison");
        assertThat(letter.getStringProperty("customer")).isEqualTo("c-7");
        assertThat(Post.XA.browse("throwing")).isEmpty();
    }

    @Test
    void setRollbackOnlyAloneLeadsToTheDeadLetterQueue() throws JMSException {
        Post.XA.send("rollingBack", List.of("poison"), Map.of(ROLLS_BACK, ALWAYS));

        assertThat(assertDeadLettered("rollingBack", "rollingBack").getStringProperty("JMS_FerryFailure"))
                .contains("rolled back");
    }

    @Test
    void subscriptionHasADeadLetterQueueOfItsOwn() throws JMSException {
        Post.XA.publish("alerts", List.of("poison"), Map.of(THROWS, ALWAYS));

        assertDeadLettered("alerts", "alerts.pager");
    }

    @Test
    void objectMessageMayHoldClassesFromTheBeansPackage() {
        sendObject("parcels", new Parcel(new Parcel("gift")));

        assertThat(Journal.awaitLabels("parcels", 1)).containsExactly("Parcel[content=Parcel[content=gift]]#1");
    }

    @Test
    void objectMessageWithAnotherClassIsRefusedNamingTheClassAndTheSetting() throws JMSException {
        sendObject("strangers", new Parcel(new Stranger("x")));

        assertThat(Post.XA.awaitOne("DLQ.strangers").getStringProperty("JMS_FerryFailure"))
                .contains(Stranger.class.getName(), "trustedPackages");
        assertThat(Journal.calls("strangers")).isEmpty();
    }

    @Test
    void trustedPackagesAdmitsOtherClasses() {
        sendObject("guests", new Parcel(new Stranger("x")));

        assertThat(Journal.awaitLabels("guests", 1)).containsExactly("Parcel[content=Stranger[name=x]]#1");
    }

    private static DeclaredBean twoAttempts(DeclaredBean bean) {
        return bean.with("maxDeliveryAttempts", 2).with("redeliveryDelay", 0);
    }

    /** No call returns before the gate opens, so those that have begun by then are all running. */
    private static void assertRunsAtOnce(String queue, int sessions) {
        List<String> texts = numbered(3 * sessions);
        Post.XA.send(queue, texts, Map.of(WAITS, true));
        awaitSteadily(queue, sessions);
        Gate.open(queue);

        assertThat(Journal.awaitCalls(queue, texts.size()))
                .allMatch(call -> call.attempt() == 1)
                .map(Call::text)
                .containsExactlyInAnyOrderElementsOf(texts);
    }

    private static List<Call> awaitSteadily(String destination, int calls) {
        return Patience.await().during(GRACE).until(() -> Journal.calls(destination), all -> all.size() == calls);
    }

    private static Message assertDeadLettered(String destination, String origin) throws JMSException {
        Message letter = Post.XA.awaitOne("DLQ." + origin);
        assertThat(Post.textOf(letter)).isEqualTo("poison");
        assertThat(letter.getStringProperty("JMS_FerryOrigin")).isEqualTo(origin);
        assertThat(letter.getIntProperty("JMS_FerryAttempts")).isEqualTo(2);
        assertThat(Journal.calls(destination)).map(Call::label).containsExactly("poison#1", "poison#2");
        return letter;
    }

    private static void sendObject(String queue, Serializable body) {
        try (JMSContext context = Post.XA.createContext()) {
            context.createProducer().send(context.createQueue(queue), body);
        }
    }
}
