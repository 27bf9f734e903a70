package io.ferrymq.container.server;

import io.ferrymq.faults.BrokerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Sets up the standalone broker, with a user for each {@link Account}. */
final class RemoteBroker {
    private RemoteBroker() {}

    static BrokerProcess start(Path directory) {
        try {
            Files.write(
                    Files.createDirectories(directory).resolve("users.properties"),
                    List.of(
                            passwordOf(Account.ADAPTER),
                            line(Account.ADAPTER, "send", "#"),
                            line(Account.ADAPTER, "consume", "#"),
                            passwordOf(Account.CONTAINER),
                            line(Account.CONTAINER, "send", Account.CONTAINER.user()),
                            passwordOf(Account.APPLICATION),
                            line(Account.APPLICATION, "send", Account.APPLICATION.user())));
            return new BrokerProcess(directory).start();
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Hashes with one iteration, where {@code ferry user add} would cost each of the broker's many starts a second. */
    private static String passwordOf(Account account) throws GeneralSecurityException {
        byte[] salt = new byte[16];
        byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec(account.password().toCharArray(), salt, 1, 256))
                .getEncoded();
        Base64.Encoder base64 = Base64.getEncoder();
        return line(
                account,
                "password",
                "pbkdf2-sha256:1:" + base64.encodeToString(salt) + ":" + base64.encodeToString(hash));
    }

    private static String line(Account account, String field, String value) {
        return account.user() + "." + field + " = " + value;
    }
}
