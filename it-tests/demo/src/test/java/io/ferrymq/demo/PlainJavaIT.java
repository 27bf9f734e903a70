package io.ferrymq.demo;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSContext;
import java.io.IOException;
import java.util.List;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedDemo.Resolver.class)
class PlainJavaIT {
    private final SharedDemo demo;

    PlainJavaIT(SharedDemo demo) {
        this.demo = demo;
    }

    @Test
    void fullCratesAreCommittedAndReachTheCarrierOnceEachInOrder() throws Exception {
        for (String destination : List.of("Åland", "Bute", "Crete", "Dover", "Elba", "Faro", "Gozo")) {
            send(destination);
        }
        assertThat(waiting("parcels")).hasSize(7).startsWith("1 Åland New");
        // Another program's messages stop neither the page nor the two programs.
        try (JMSContext jms = demo.connect()) {
            jms.createProducer()
                    .send(jms.createQueue("parcels"), "Text")
                    .send(jms.createQueue("labels"), jms.createBytesMessage());
        }

        assertThat(run("Packer"))
                .containsExactly(
                        "Committed a crate: Åland / Bute / Crete",
                        "Committed a crate: Dover / Elba / Faro",
                        "Rolled back, as too few for a crate: [Gozo]");
        assertThat(waiting("parcels")).containsExactly("1 Gozo Rolled back", "2 (Neither a parcel nor a label) New");
        assertThat(waiting("labels"))
                .containsExactly("1 (Empty) New", "2 Åland / Bute / Crete New", "3 Dover / Elba / Faro New");

        assertThat(run("CarrierRelay"))
                .map(line -> line.replaceFirst(", as ID:.+", ""))
                .containsExactly(
                        "Attempt 1: The carrier did not answer.",
                        "The carrier has Åland / Bute / Crete",
                        "Attempt 1: The carrier did not answer.",
                        "The carrier has Dover / Elba / Faro");
        assertThat(waiting("labels")).containsExactly("1 (Empty) New");
    }

    @Test
    void thePageRefusesBadInput() throws IOException {
        for (String destination : List.of(" ", "x".repeat(41), "Clear \u001b[2J")) {
            Connection.Response refusal = send(destination);
            assertThat(refusal.statusCode()).isEqualTo(400);
            assertThat(refusal.parse().select(".problems").text()).contains("1 to 40 printable characters");
        }
    }

    private Connection.Response send(String destination) throws IOException {
        return Jsoup.connect(demo.url("plain-java"))
                .data("destination", destination)
                .method(Connection.Method.POST)
                .ignoreHttpErrors(true)
                .execute();
    }

    private List<String> waiting(String queue) throws IOException {
        return Jsoup.connect(demo.url("plain-java"))
                .get()
                .expectFirst("#" + queue)
                .children()
                .eachText();
    }

    private List<String> run(String program) throws Exception {
        try (ConsoleProgram console = demo.run("io.ferrymq.samples.plainjava." + program)) {
            assertThat(console.awaitExit()).as(console.output()).isZero();
            return console.output().lines().toList();
        }
    }
}
