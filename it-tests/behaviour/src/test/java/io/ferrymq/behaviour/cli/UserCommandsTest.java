package io.ferrymq.behaviour.cli;

import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityRuntimeException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class UserCommandsTest {
    private static final String PASSWORD = "sécret with spaces & signs";

    @RegisterExtension
    final Rig rig = new Rig();

    @TempDir
    Path home;

    @Test
    void aRunningBrokerFollowsUsersAsTheyAreAddedAndRemoved() throws Exception {
        rig.start();
        FerryConnectionFactory factory = rig.direct().factory();

        user(PASSWORD + "\r\n", "add", "shop", "--send", "orders, prices.#").assertEnded(0, "Added shop");

        user("", "list").assertEnded(0, "shop (send: orders, prices.#)");
        assertThat(rig.directory().resolve("users.properties")).content(UTF_8).doesNotContain("cret with");
        assertThatThrownBy(factory::createContext).isInstanceOf(JMSSecurityRuntimeException.class);
        try (JMSContext shop = factory.createContext("shop", PASSWORD)) {
            send(shop, ORDERS, "a");
            assertThatThrownBy(() -> shop.createConsumer(ORDERS)).isInstanceOf(JMSSecurityRuntimeException.class);
        }

        user("", "remove", "shop").assertEnded(0, "Removed shop");

        assertThatThrownBy(() -> factory.createContext("shop", PASSWORD))
                .isInstanceOf(JMSSecurityRuntimeException.class);
    }

    @Test
    void mistakesAreNamedAndChangeNothing() throws Exception {
        user("", "add", "shop").assertEnded(2, "password cannot be empty");
        user(PASSWORD, "add", "two words").assertEnded(2, "'two words' cannot name a user");
        user("", "remove", "nobody").assertEnded(2, "has no user 'nobody'");

        assertThat(rig.directory()).isEmptyDirectory();
    }

    private Run user(String input, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, "user");
        command.addAll(List.of("--data", rig.directory().toString()));
        return Run.withInput(input, home, command.toArray(String[]::new));
    }
}
