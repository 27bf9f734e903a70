package io.ferrymq.behaviour.storage;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamesAreNotPathsTest {
    @TempDir
    Path root;

    @Test
    void namesThatLookLikePathsAreOnlyNames() throws IOException {
        Path data = root.resolve("one/two/data");
        List<String> names = List.of(
                "..",
                "../beside",
                "../../above",
                "..\\beside",
                root.resolve("absolute").toString(),
                "a/b",
                "%2e%2e%2fbeside",
                "manifest",
                "Manifest",
                "lock",
                "0000000000.log",
                "users.properties",
                "NUL",
                "x".repeat(1000));

        forEach(names, data, (context, name) -> {
            context.createDurableConsumer(context.createTopic(name), name).close();
            send(context, context.createQueue(name), "to " + name);
            send(context, context.createTopic(name), "about " + name);
        });
        forEach(names, data, (context, name) -> {
            assertThat(drain(context, context.createQueue(name))).containsExactly("to " + name);
            assertThat(take(context.createDurableConsumer(context.createTopic(name), name), 1))
                    .containsExactly("about " + name);
        });

        try (Stream<Path> all = Files.walk(root)) {
            assertThat(all.filter(path -> !data.startsWith(path))
                            .map(path -> data.relativize(path).toString()))
                    .contains("manifest")
                    .allMatch(name -> name.matches("manifest|lock|\\d+\\.(log|spare)"));
        }
    }

    /** Runs a broker, and gives each name a connection that has it as its client ID. */
    private static void forEach(List<String> names, Path data, BiConsumer<JMSContext, String> action) {
        try (FerryConnectionFactory factory = Shop.factoryOn(data)) {
            for (String name : names) {
                try (JMSContext context = factory.createContext()) {
                    context.setClientID(name);
                    action.accept(context, name);
                }
            }
        }
    }
}
