package io.ferrymq.behaviour.http;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.behaviour.security.UsersFile;
import io.ferrymq.jms.destination.FerryQueue;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The document that the broker serves says what the broker does. */
class OpenApiTest {
    private static final String TO_A_QUEUE = "/queues/{name}/messages";
    private static final String TO_A_TOPIC = "/topics/{name}/messages";
    private static final String ORDERS = "/queues/orders/messages";

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void itsExamplesMakeTheMessageThatItDescribes() throws Exception {
        Web web = Web.start(rig);
        for (Description header : headersOf(Description.servedBy(web), TO_A_QUEUE)) {
            web = web.with(header.at("name").text(), header.at("example").text());
        }

        assertThat(web.post(ORDERS, "{}").statusCode()).isEqualTo(201);

        Message message = next(rig.direct().context().createConsumer(Rig.ORDERS));
        assertThat(message.getStringProperty("JMS_FerryIdempotencyKey")).startsWith("8e03978e");
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
        assertThat(message.getJMSPriority()).isEqualTo(9);
        assertThat(message.getJMSExpiration() - message.getJMSTimestamp()).isEqualTo(7_200_000);
        assertThat(message.getJMSDeliveryTime() - message.getJMSTimestamp()).isEqualTo(50);
        assertThat(message.getJMSCorrelationID()).isEqualTo("order-17");
        assertThat(message.getJMSType()).isEqualTo("Order");
        assertThat(message.getJMSReplyTo()).isEqualTo(new FerryQueue("replies"));
        assertThat(message.getObjectProperty("JMSXGroupID")).isEqualTo("customer-4");
        assertThat(message.getObjectProperty("region")).isEqualTo("eu");
        assertThat(message.getObjectProperty("items")).isEqualTo(3);
    }

    @Test
    void itListsExactlyTheBrokersHeadersWithTheirLimits() throws Exception {
        Web web = Web.start(rig);
        Description document = Description.servedBy(web);
        String refusal = web.with("Ferry-Unknown", "1").post(ORDERS, "{}").body();
        Stream<String> known = Pattern.compile("Ferry-[\\w-]+")
                .matcher(refusal)
                .results()
                .map(MatchResult::group)
                .skip(1);

        assertThat(document.at("paths").keys()).containsExactlyInAnyOrder(TO_A_QUEUE, TO_A_TOPIC);
        assertThat(headersOf(document, TO_A_TOPIC)).isEqualTo(headersOf(document, TO_A_QUEUE));
        assertThat(headersOf(document, TO_A_QUEUE).stream()
                        .map(header -> header.at("name").text()))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(Stream.of("Idempotency-Key"), known).toList());
        Description headers = document.at("components", "parameters");
        int priority = Integer.parseInt(
                headers.at("Ferry-Priority", "schema", "maximum").text());
        String key = "k"
                .repeat(Integer.parseInt(
                        headers.at("Idempotency-Key", "schema", "maxLength").text()));
        assertThat(Stream.of(
                                web.with("Ferry-Priority", Integer.toString(priority)),
                                web.with("Ferry-Priority", Integer.toString(priority + 1)),
                                web.with("Idempotency-Key", key),
                                web.with("Idempotency-Key", key + "k"))
                        .map(client -> client.post(ORDERS, "{}").statusCode()))
                .containsExactly(201, 400, 201, 400);
    }

    @ParameterizedTest
    @ValueSource(strings = {TO_A_QUEUE, TO_A_TOPIC})
    void theBrokerGivesEachAnswerThatItLists(String template) throws Exception {
        UsersFile.add(rig.directory(), "shop", "send=open, full, missing", "consume=full");
        String config = rig.config(
                "queue.missing.autoCreate = false", "topic.missing.autoCreate = false",
                "queue.full.maxMessages = 1", "topic.full.maxMessages = 1");
        Web anyone = Web.start(rig, config, "maxMessageSize=2KiB", "maxConnections=2");
        JMSContext subscriber =
                rig.client(rig.url(), UsersFile.credentialsOf("shop")).context();
        subscriber.createConsumer(subscriber.createTopic("full"));
        subscriber.stop();
        Web shop = anyone.as("shop");
        Web keyed = shop.with("Idempotency-Key", "1");
        String open = template.replace("{name}", "open");

        List<HttpResponse<String>> answers = new ArrayList<>(List.of(
                keyed.post(open, "a"),
                keyed.post(open, "b"),
                shop.with("Ferry-Delay", "soon").post(open, "a"),
                anyone.post(open, "a"),
                shop.post(template.replace("{name}", "closed"), "a"),
                shop.post(template.replace("{name}", "missing"), "a"),
                shop.post(open, "a".repeat(2040)),
                shop.with("Content-Encoding", "gzip").post(open, "a"),
                shop.post(template.replace("{name}", "full"), "a"),
                shop.post(template.replace("{name}", "full"), "a"),
                shop.anew().post(open, "a")));
        for (int guess = 0; guess < 5; guess++) {
            answers.add(anyone.as("shop", "wrong").post(open, "a"));
        }

        Description operation = Description.servedBy(anyone).at("paths", template, "post");
        answers.forEach(operation::assertDescribes);
        List<String> statuses = answers.stream()
                .map(answer -> Integer.toString(answer.statusCode()))
                .toList();
        assertThat(statuses).startsWith("201", "422", "400", "401", "403", "404", "413", "415", "201", "507", "503");
        assertThat(operation.at("responses").keys())
                .filteredOn(status -> !statuses.contains(status))
                .containsExactly("default");
    }

    private static List<Description> headersOf(Description document, String template) {
        return document.at("paths", template, "post", "parameters").elements().stream()
                .filter(parameter -> parameter.at("in").text().equals("header"))
                .toList();
    }
}
