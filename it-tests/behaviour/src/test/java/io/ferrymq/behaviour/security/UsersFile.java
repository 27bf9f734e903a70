package io.ferrymq.behaviour.security;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Adds users as {@code ferry.jar user add} does, but with a hash that is quick to check. */
public final class UsersFile {
    private static final int ITERATIONS = 10;

    private UsersFile() {}

    public static String passwordOf(String user) {
        return "secret-of-" + user;
    }

    public static String credentialsOf(String user) {
        return "user=" + user + "&password=" + passwordOf(user);
    }

    /** Each grant has the form {@code send=orders, prices.#}. */
    public static void add(Path directory, String user, String... grants) throws IOException, GeneralSecurityException {
        add(directory, user, ITERATIONS, grants);
    }

    public static void add(Path directory, String user, int iterations, String... grants)
            throws IOException, GeneralSecurityException {
        write(directory, user, passwordOf(user), iterations, grants);
    }

    public static void addWithPassword(Path directory, String user, String secret)
            throws IOException, GeneralSecurityException {
        write(directory, user, secret, ITERATIONS);
    }

    private static void write(Path directory, String user, String secret, int iterations, String... grants)
            throws IOException, GeneralSecurityException {
        byte[] salt = new byte[16];
        PBEKeySpec key = new PBEKeySpec(secret.toCharArray(), salt, iterations, 256);
        byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(key)
                .getEncoded();
        Base64.Encoder base64 = Base64.getEncoder();
        String password = "password=pbkdf2-sha256:" + iterations + ":" + base64.encodeToString(salt) + ":"
                + base64.encodeToString(hash);
        List<String> lines = Stream.concat(Stream.of(password), Stream.of(grants))
                .map(line -> user + "." + line)
                .toList();
        Files.write(directory.resolve("users.properties"), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
