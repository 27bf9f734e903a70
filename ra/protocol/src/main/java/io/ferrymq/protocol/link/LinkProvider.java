package io.ferrymq.protocol.link;

import io.ferrymq.protocol.settings.Setting;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;

/** Opens the links of one kind of URL. The client finds providers through {@link ServiceLoader}. */
public interface LinkProvider {

    /** Returns the URL schemes that this provider serves, in lower case. */
    Set<String> schemes();

    /** Returns the settings that such a URL may have, beside the client's own. */
    List<Setting<?>> settings();

    Link open(BrokerUrl url, Credentials credentials) throws BrokerException;
}
