package io.ferrymq.server.port;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ferrymq.broker.access.UserFile;
import io.ferrymq.broker.access.Users;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginsTest {
    @Test
    void aStrangersLongNameIsNotKept(@TempDir Path directory) throws Exception {
        UserFile file = UserFile.of("", directory);
        Users users = new Users(file);
        Files.writeString(file.path(), "With a mistake in this file, nobody can log in.");

        try (Logins logins = new Logins(users)) {
            WeakReference<String> name = turnAway(logins, "n".repeat(24_000));

            await().until(() -> {
                System.gc();
                return name.refersTo(null);
            });
        }
    }

    private static WeakReference<String> turnAway(Logins logins, String name) {
        assertThatThrownBy(logins.check(InetAddress.getLoopbackAddress(), new Credentials(name, ""), () -> false)::join)
                .hasCauseInstanceOf(BrokerException.class);
        return new WeakReference<>(name);
    }
}
