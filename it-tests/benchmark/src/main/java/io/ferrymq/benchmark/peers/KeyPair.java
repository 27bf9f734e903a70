package io.ferrymq.benchmark.peers;

import io.ferrymq.benchmark.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A self-signed key for 127.0.0.1. One file is both the broker's key store and the clients' trust store. */
public record KeyPair(Path store) {
    public static final String PASSWORD = "benchmark";

    private static final String KEY_STORE = "javax.net.ssl.keyStore";

    public static KeyPair generate(Path store) throws IOException, InterruptedException {
        Files.deleteIfExists(store);
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        List<String> command = new ArrayList<>(List.of(keytool, "-keystore", store.toString(), "-storepass", PASSWORD));
        command.addAll(List.of("-genkeypair -keyalg EC -dname CN=broker -ext SAN=ip:127.0.0.1".split(" ")));
        Tools.run(command);
        return new KeyPair(store);
    }

    /** In a JVM that was started with {@link #brokerFlags}. */
    static KeyPair ofThisBroker() {
        return new KeyPair(Path.of(System.getProperty(KEY_STORE)));
    }

    public List<String> brokerFlags() {
        return flags(KEY_STORE);
    }

    public List<String> clientFlags() {
        return flags("javax.net.ssl.trustStore");
    }

    private List<String> flags(String property) {
        return List.of("-D" + property + "=" + store, "-D" + property + "Password=" + PASSWORD);
    }
}
