package io.ferrymq.replication;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.embedded.Extension;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import java.io.Closeable;
import java.util.List;
import java.util.function.Consumer;

/** Declares a node's settings. Every start of {@code ferry.jar} loads this class, so it loads nothing of replication. */
public final class ClusterSettings implements Extension {
    static final Setting<String> NODE = Setting.text("node").describedAs("This node's name among the peers");
    static final Setting<String> PEERS = Setting.text("peers")
            .describedAs("The nodes of a replicated broker, as ID=HOST:PORT with commas between them");
    static final Setting<String> PEER_USER =
            Setting.text("peerUser").describedAs("The user as whom this node logs in to the others");
    static final Setting<String> PEER_PASSWORD =
            Setting.text("peerPassword").describedAs("Its password; better given in the --config file");

    public static boolean askForANode(Settings settings) {
        return settings.text(NODE) != null || settings.text(PEERS) != null;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(NODE, PEERS, PEER_USER, PEER_PASSWORD);
    }

    @Override
    public void start(Broker broker, Settings settings, Consumer<Closeable> opened) {
        if (askForANode(settings) && !broker.isReplicated()) {
            throw new SettingException("An embedded broker cannot be a node. Run each node with: ferry serve");
        }
    }
}
