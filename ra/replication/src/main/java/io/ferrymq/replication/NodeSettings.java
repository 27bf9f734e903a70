package io.ferrymq.replication;

import io.ferrymq.broker.access.Users;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.protocol.wire.Tls;
import io.ferrymq.replication.member.Peer;
import io.ferrymq.server.port.PortSettings;
import java.util.List;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * A node's settings, checked.
 *
 * @param port where the other nodes call this one
 * @param callersTls how this one calls them; null for plain text
 */
record NodeSettings(
        Peer self,
        List<Peer> peers,
        PortSettings port,
        @Nullable SSLContext callersTls,
        Credentials credentials) {

    static NodeSettings of(Settings settings, Users users) {
        String name = parse(settings, ClusterSettings.NODE, Peer::parseName, "one of the names in peers");
        List<Peer> peers = parse(
                settings,
                ClusterSettings.PEERS,
                Peer::parseAll,
                Peer.FEWEST + " to " + Peer.MOST + " nodes with different names and addresses, such as"
                        + " a=10.0.0.1:7264,b=10.0.0.2:7264,c=10.0.0.3:7264");
        Peer self = peers.stream()
                .filter(peer -> peer.name().equals(name))
                .findAny()
                .orElseThrow(() -> new SettingException("node is " + name + ", which is not in peers: " + peers + "."));
        PortSettings port = PortSettings.of(
                ClusterSettings.PEERS,
                Peer.DEFAULT_PORT,
                settings.with(ClusterSettings.PEERS, self.address().toString()),
                users);
        Credentials credentials =
                new Credentials(settings.get(ClusterSettings.PEER_USER), settings.get(ClusterSettings.PEER_PASSWORD));
        if (users.areRequired() && credentials.user().isEmpty()) {
            throw new SettingException("The broker has users, so its nodes must log in to each other. Set peerUser and"
                    + " peerPassword, for a user with: --administer '#'");
        }
        return new NodeSettings(self, peers, port, port.tls() == null ? null : callersTls(settings), credentials);
    }

    /** Without a trust store, a node trusts the certificates in its own key store, and never the whole world's authorities. */
    private static SSLContext callersTls(Settings settings) {
        return Tls.context(
                settings.text(Tls.TRUST_STORE) != null
                        ? settings
                        : settings.with(Tls.TRUST_STORE, settings.text(Tls.KEY_STORE))
                                .with(Tls.TRUST_STORE_PASSWORD, settings.text(Tls.KEY_STORE_PASSWORD)));
    }

    private static <T> T parse(Settings settings, Setting<String> setting, Function<String, T> parser, String allowed) {
        String text = settings.get(setting);
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new SettingException(setting.name() + (text.isEmpty() ? " is not set" : " is " + Text.quote(text))
                    + ". It must be " + allowed + ".");
        }
    }
}
