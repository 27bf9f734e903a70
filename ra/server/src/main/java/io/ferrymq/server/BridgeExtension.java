package io.ferrymq.server;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.embedded.BridgeProvider;
import io.ferrymq.server.bridge.BridgeKind;
import io.ferrymq.server.bridge.Bridges;
import io.ferrymq.server.bridge.ferry.FerryBridgeKind;
import io.ferrymq.server.bridge.foreign.ForeignBridgeKind;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Gives a broker every kind of bridge. */
public final class BridgeExtension implements BridgeProvider {
    @Override
    public void check(Map<String, String> lines) {
        Bridges.check(kinds(), lines);
    }

    @Override
    public Closeable start(Broker broker, Path directory, Map<String, String> lines) {
        return Bridges.start(kinds(), lines, broker, directory);
    }

    private static List<BridgeKind> kinds() {
        return List.of(new FerryBridgeKind(), new ForeignBridgeKind());
    }
}
