package io.ferrymq.demo;

import static org.assertj.core.api.Assertions.assertThat;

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

        assertThat(run("Packer"))
                .containsExactly(
                        "Committed a crate: Åland / Bute / Crete",
                        "Committed a crate: Dover / Elba / Faro",
                        "Rolled back, as too few for a crate: [Gozo]");
        assertThat(waiting("parcels")).containsExactly("1 Gozo Rolled back");
        assertThat(waiting("labels")).containsExactly("1 Åland / Bute / Crete New", "2 Dover / Elba / Faro New");

        assertThat(run("CarrierRelay"))
                .map(line -> line.replaceFirst(", as ID:.+", ""))
                .containsExactly(
                        "Attempt 1: The carrier did not answer.",
                        "The carrier has Åland / Bute / Crete",
                        "Attempt 1: The carrier did not answer.",
                        "The carrier has Dover / Elba / Faro");
        assertThat(waiting("labels")).isEmpty();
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
