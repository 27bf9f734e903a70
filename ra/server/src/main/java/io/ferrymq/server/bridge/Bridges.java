package io.ferrymq.server.bridge;

import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.DaemonThreads;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The running bridges of one broker, with a thread for each route. Its lists do not change once it has started. */
public final class Bridges implements Closeable {
    private final DaemonThreads threads = new DaemonThreads("ferry-bridge");
    private final List<FarEnd> farEnds = new ArrayList<>();
    private final List<RouteKeeper> routes = new ArrayList<>();

    private Bridges() {}

    /** Throws a {@link SettingException} that names any line that is wrong. */
    public static void check(List<BridgeKind> kinds, Map<String, String> lines) {
        DeclaredBridge.allIn(lines, kinds);
    }

    /** Returns once messages for the far ends are being kept, whether or not any can be reached. */
    public static Bridges start(List<BridgeKind> kinds, Map<String, String> lines, Broker broker, Path directory) {
        Bridges bridges = new Bridges();
        try {
            for (DeclaredBridge bridge : DeclaredBridge.allIn(lines, kinds)) {
                bridges.open(
                        bridge,
                        new LocalBroker(broker, directory, bridge.config().name()));
            }
        } catch (RuntimeException e) {
            bridges.close();
            throw e;
        }
        broker.showRoutes(bridges.routes);
        bridges.routes.forEach(route -> bridges.threads.newThread(route).start());
        return bridges;
    }

    @Override
    public void close() {
        routes.forEach(RouteKeeper::stop);
        threads.join();
        farEnds.forEach(FarEnd::close);
    }

    private void open(DeclaredBridge bridge, LocalBroker local) {
        FarEnd farEnd = bridge.secrets().keptOutOfMistakes(() -> bridge.kind().open(bridge.config(), local));
        farEnds.add(farEnd);
        for (Route route : bridge.config().routes()) {
            RouteKeeper keeper = new RouteKeeper(route, farEnd, local, bridge.secrets());
            keeper.prepare();
            routes.add(keeper);
        }
    }
}
