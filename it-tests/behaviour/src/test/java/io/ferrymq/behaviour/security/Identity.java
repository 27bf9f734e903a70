package io.ferrymq.behaviour.security;

import io.ferrymq.faults.Programs;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;

/** A key with a self-signed certificate from the JDK's keytool, and a store that trusts it. */
public record Identity(Path keyStore, Path trustStore) {
    private static final String PASSWORD = "changeit";

    public static Identity make(Path directory, String name, String subjectAlternativeName) throws Exception {
        Identity identity = new Identity(directory.resolve(name + ".p12"), directory.resolve(name + "-trust.p12"));
        List<String> command = new ArrayList<>(List.of(Programs.inJdk("keytool")));
        command.addAll(List.of("-J-XX:TieredStopAtLevel=1", "-genkeypair", "-keyalg", "EC", "-alias", name));
        command.addAll(List.of("-dname", "CN=" + name, "-ext", "SAN=" + subjectAlternativeName));
        command.addAll(List.of("-keystore", identity.keyStore.toString(), "-storepass", PASSWORD));
        Programs.run(new ProcessBuilder(command));

        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry(
                name,
                KeyStore.getInstance(identity.keyStore.toFile(), PASSWORD.toCharArray())
                        .getCertificate(name));
        try (OutputStream out = Files.newOutputStream(identity.trustStore)) {
            trusted.store(out, PASSWORD.toCharArray());
        }
        return identity;
    }

    /** Returns the settings of a side that presents this certificate. */
    public String presented() {
        return "keyStore=" + keyStore + "&keyStorePassword=" + PASSWORD;
    }

    /** Returns the settings of a side that trusts this certificate alone. */
    public String trusted() {
        return "trustStore=" + trustStore + "&trustStorePassword=" + PASSWORD;
    }
}
