package io.ferrymq.demo;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedDemo.Resolver.class)
class QuotesIT {
    private final SharedDemo demo;

    QuotesIT(SharedDemo demo) {
        this.demo = demo;
    }

    @ParameterizedTest
    @ValueSource(strings = {"temporary", "shared"})
    void givesEachOfSeveralCallersItsOwnReply(String replyOn) throws Exception {
        List<Callable<String>> callers = new ArrayList<>();
        for (String passengers : List.of("1", "2", "3", "4")) {
            callers.add(() ->
                    ask("Dublin", passengers, replyOn).parse().select("#fare").text());
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            // More calls than the server's pool has connections, so that one that is not given back shows.
            for (int round = 0; round < 10; round++) {
                assertThat(threads.invokeAll(callers))
                        .extracting(Future::get)
                        .containsExactly("€48.00", "€96.00", "€144.00", "€192.00");
            }
        } finally {
            threads.shutdown();
        }
    }

    @ParameterizedTest
    @CsvSource({"Oz, 1", "Calais, 0", "Calais, 10", "Calais, 1.5", "Calais, '\"><b>'"})
    void refusesBadInput(String port, String passengers) throws IOException {
        Connection.Response response = ask(port, passengers, "shared");
        assertThat(response.statusCode()).isEqualTo(400);
        Document page = response.parse();
        assertThat(page.select(".problems").text()).isEqualTo("Choose a port from the list, and 1 to 9 passengers.");
        assertThat(page.select("[name=passengers]").val()).isEqualTo(passengers);
    }

    @Test
    void aLateReplyIsNotRetriedOnATemporaryQueueAndExpiresOnTheSharedOne() throws Exception {
        try (JMSContext jms = demo.connect()) {
            TemporaryQueue gone = jms.createTemporaryQueue();
            gone.delete();
            Queue shared = jms.createQueue("quotes.replies");

            request(jms, gone);
            String selector = "JMSCorrelationID = '" + request(jms, shared) + "'";

            Message reply = jms.createConsumer(shared, selector).receive(30_000);
            assertThat(reply).as("the reply to the request behind the late one").isNotNull();
            assertThat(reply.getJMSExpiration() - reply.getJMSTimestamp()).isEqualTo(3000);
            assertThat(demo.serverLog()).content().doesNotContain("InvalidDestination");
        }
    }

    /** Returns the request's ID. All are in one group, so each waits until the service is done with the one before. */
    private static String request(JMSContext jms, Queue replyTo) throws JMSException {
        StreamMessage trip = jms.createStreamMessage();
        trip.writeString("Calais");
        trip.writeInt(1);
        trip.writeBoolean(false);
        jms.createProducer()
                .setJMSReplyTo(replyTo)
                .setProperty("JMSXGroupID", "late")
                .send(jms.createQueue("quotes.requests"), trip);
        return trip.getJMSMessageID();
    }

    private Connection.Response ask(String port, String passengers, String replyOn) throws IOException {
        return Jsoup.connect(demo.url("quotes"))
                .data("port", port, "passengers", passengers, "replyOn", replyOn)
                .method(Connection.Method.POST)
                .ignoreHttpErrors(true)
                .execute();
    }
}
