package io.ferrymq.broker.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** A salted PBKDF2 hash of a password, written as {@code pbkdf2-sha256:ITERATIONS:SALT:HASH} in Base64. */
public record PasswordHash(int iterations, String salt, String hash) {
    private static final int ITERATIONS = 600_000;
    private static final int SALT_BYTES = 16;
    private static final int HASH_BITS = 256;
    private static final String BASE64 = "([A-Za-z0-9+/]{22}==)";
    private static final Pattern FORM =
            Pattern.compile("pbkdf2-sha256:([1-9]\\d{0,7}):" + BASE64 + ":([A-Za-z0-9+/]{43}=)");

    /** Matches no password, and takes as long to say so as a real hash, so that nobody can probe for user names. */
    static final PasswordHash NOBODY = new PasswordHash(ITERATIONS, "A".repeat(22) + "==", "");

    public static PasswordHash of(String password) {
        byte[] bytes = new byte[SALT_BYTES];
        new SecureRandom().nextBytes(bytes);
        String salt = Base64.getEncoder().encodeToString(bytes);
        return new PasswordHash(ITERATIONS, salt, derive(password, salt, ITERATIONS));
    }

    /** Returns null if the text is not such a hash. */
    static @Nullable PasswordHash parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? new PasswordHash(Integer.parseInt(parts.group(1)), parts.group(2), parts.group(3))
                : null;
    }

    boolean matches(String password) {
        return same(hash, derive(password, salt, iterations));
    }

    String format() {
        return "pbkdf2-sha256:" + iterations + ":" + salt + ":" + hash;
    }

    /** Returns a quick hash of a password, for remembering in memory that it matched. */
    String fingerprint(String password) {
        return derive(password, salt, 1);
    }

    static boolean same(String one, String other) {
        return MessageDigest.isEqual(one.getBytes(UTF_8), other.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "a password hash";
    }

    private static String derive(String password, String salt, int iterations) {
        try {
            PBEKeySpec key =
                    new PBEKeySpec(password.toCharArray(), Base64.getDecoder().decode(salt), iterations, HASH_BITS);
            SecretKeyFactory pbkdf2 = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256");
            return Base64.getEncoder().encodeToString(pbkdf2.generateSecret(key).getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM has no PBKDF2", e);
        }
    }
}
