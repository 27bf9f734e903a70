package io.ferrymq.protocol.link;

import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Opens the links of one kind of URL. The client finds providers through {@link ServiceLoader}. */
public interface LinkProvider {

    /** Returns the URL schemes that this provider serves, in lower case. */
    Set<String> schemes();

    /** Returns the settings that such a URL may have, beside the client's own. */
    List<Setting<?>> settings();

    /** Throws a {@link SettingException} for a URL that could never work. */
    default void check(BrokerUrl url) {}

    /** Completing the cancellation makes an attempt that waits for a broker fail at once. */
    Link open(BrokerUrl url, Credentials credentials, CompletableFuture<Void> cancellation) throws BrokerException;
}
