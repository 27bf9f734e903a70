package io.ferrymq.server;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.embedded.Extension;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import java.io.Closeable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a {@link Listener} if {@code listen} is set. It is a class of its own so that Netty is loaded only then. */
public final class ListenerExtension implements Extension {

    @Override
    public List<Setting<?>> settings() {
        return ListenerSettings.ALL;
    }

    @Override
    public @Nullable Closeable start(Broker broker, Settings settings) {
        return settings.get(BrokerUrl.LISTEN).isEmpty()
                ? null
                : Listener.open(broker, ListenerSettings.of(settings, broker.users()));
    }
}
