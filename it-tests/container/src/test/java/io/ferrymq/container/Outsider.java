package io.ferrymq.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.faults.BrokerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;

/** A plain Java program in a JVM of its own, with only {@code ferry.jar} on its class path. */
final class Outsider {
    private static final String SOURCE = """
            class Ask {
                public static void main(String[] arguments) {
                    try (var jms = new io.ferrymq.jms.FerryConnectionFactory(arguments[0]).createContext()) {
                        var replies = jms.createTemporaryQueue();
                        jms.createProducer().setJMSReplyTo(replies).send(jms.createQueue(arguments[1]), arguments[2]);
                        System.out.print(jms.createConsumer(replies).receiveBody(String.class, 40_000));
                    }
                }
            }
            """;

    private Outsider() {}

    /** Sends a request, and returns the reply. */
    static String ask(Path folder, String url, String queue, String text) throws IOException {
        Path source = Files.writeString(Files.createDirectories(folder).resolve("Ask.java"), SOURCE);
        ProcessBuilder java = BrokerProcess.command(source.toString(), url, queue, text);
        Collections.replaceAll(java.command(), "-jar", "-cp");
        Process process = java.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return output;
    }
}
