package io.ferrymq.broker.embedded;

import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import java.io.Closeable;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/**
 * Something that runs beside a broker if its settings ask for it, such as a network listener. Extensions are found
 * through {@link ServiceLoader}, so the broker knows nothing of sockets, and loads no library that it does not use.
 */
public interface Extension {

    List<Setting<?>> settings();

    /** Starts what the settings ask for, and reports each thing to close. They close before the broker, last first. */
    void start(Broker broker, Settings settings, Consumer<Closeable> opened);
}
