package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The TLS settings, which a client and a broker spell alike. Stores are PKCS #12 or JKS files. */
public final class Tls {
    public static final Setting<String> KEY_STORE =
            Setting.text("keyStore").describedAs("The file with the key and certificate for TLS");
    public static final Setting<String> KEY_STORE_PASSWORD =
            Setting.text("keyStorePassword").describedAs("Its password; better given in the --config file");
    public static final Setting<String> TRUST_STORE =
            Setting.text("trustStore").describedAs("Admit only clients whose certificates this file vouches for");
    public static final Setting<String> TRUST_STORE_PASSWORD =
            Setting.text("trustStorePassword").describedAs("Its password; better given in the --config file");

    public static final List<Setting<?>> SETTINGS =
            List.of(KEY_STORE, KEY_STORE_PASSWORD, TRUST_STORE, TRUST_STORE_PASSWORD);

    private Tls() {}

    public static boolean isConfigured(Settings settings) {
        return SETTINGS.stream().anyMatch(setting -> settings.text(setting) != null);
    }

    /** Without a trust store, the JVM's own is used. Throws a {@link SettingException} for a store that is no use. */
    public static SSLContext context(Settings settings) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keyManagers(settings), trustManagers(settings), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new SettingException("Cannot set up TLS from keyStore and trustStore: " + e);
        }
    }

    /** Makes a connected socket the client's end of TLS, to a server whose certificate names the address's host. */
    public static SSLSocket secure(SSLContext tls, Socket socket, HostAndPort address) throws IOException {
        SSLSocket secure =
                (SSLSocket) tls.getSocketFactory().createSocket(socket, address.host(), address.port(), true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        return secure;
    }

    private static KeyManager @Nullable [] keyManagers(Settings settings) throws GeneralSecurityException {
        KeyStore store = load(settings, KEY_STORE, KEY_STORE_PASSWORD, KeyStore.PrivateKeyEntry.class);
        if (store == null) {
            return null;
        }
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, settings.get(KEY_STORE_PASSWORD).toCharArray());
        return factory.getKeyManagers();
    }

    private static TrustManager[] trustManagers(Settings settings) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(load(settings, TRUST_STORE, TRUST_STORE_PASSWORD, null));
        return factory.getTrustManagers();
    }

    private static @Nullable KeyStore load(
            Settings settings,
            Setting<String> file,
            Setting<String> password,
            @Nullable Class<? extends KeyStore.Entry> needed) {
        String path = settings.get(file);
        if (path.isEmpty()) {
            return null;
        }
        String subject = file.name() + " is " + Text.quote(path);
        try {
            String secret = settings.get(password);
            KeyStore store =
                    KeyStore.getInstance(Path.of(path).toFile(), secret.isEmpty() ? null : secret.toCharArray());
            for (String alias : Collections.list(store.aliases())) {
                if (needed == null || store.entryInstanceOf(alias, needed)) {
                    return store;
                }
            }
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new SettingException(subject + ", which cannot be opened (" + e.getMessage() + "). Check it and "
                    + password.name() + ".");
        }
        throw new SettingException(subject + ", which shows no " + (needed == null ? "certificate" : "private key")
                + ". Check it and " + password.name() + ".");
    }
}
