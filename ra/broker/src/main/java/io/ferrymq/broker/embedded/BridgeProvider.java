package io.ferrymq.broker.embedded;

import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.settings.SettingException;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;

/** Runs the bridges in a broker's file. It is looked for, through {@link ServiceLoader}, only if the file has one. */
public interface BridgeProvider {
    /** What the name of each of their lines begins with, in any letter case. */
    String PREFIX = "bridge.";

    static BridgeProvider find() {
        return ServiceLoader.load(BridgeProvider.class, BridgeProvider.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new SettingException("a bridge needs io.ferrymq:ferry-server on the class path."));
    }

    /** Throws a {@link SettingException} that names any line that is wrong. */
    void check(Map<String, String> lines);

    /** Waits for no far end. What it returns closes before the broker. */
    Closeable start(Broker broker, Path directory, Map<String, String> lines);
}
