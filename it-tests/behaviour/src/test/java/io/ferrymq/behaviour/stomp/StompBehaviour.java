package io.ferrymq.behaviour.stomp;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Waits;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.admin.ConnectionInfo;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What every test of STOMP starts with. */
abstract class StompBehaviour {
    @RegisterExtension
    final Rig rig = new Rig();

    /** Starts the broker with a STOMP port, and with more settings of the form {@code name=value}. */
    void start(String... settings) throws BrokerException {
        rig.start("stomp=127.0.0.1:0", String.join("&", settings));
    }

    StompClient stranger() throws IOException {
        return rig.closeLater(StompClient.at(StompClient.portOf(rig)));
    }

    StompClient connect(String... headers) throws IOException {
        return stranger().connect(headers);
    }

    /** Returns a client that has subscribed with the id 1. */
    StompClient subscriber(String... headers) throws IOException {
        StompClient client = connect();
        client.call(
                "SUBSCRIBE",
                Stream.concat(Stream.of("id:1"), Stream.of(headers)).toArray(String[]::new));
        return client;
    }

    List<ConnectionInfo> connections() throws BrokerException {
        return rig.broker()
                .administer(Permissions.OPEN, "test")
                .connections(Window.FIRST)
                .rows();
    }

    void awaitNoStompConnection() {
        Waits.eventually(
                () -> assertThat(connections()).noneMatch(one -> one.address().endsWith("(STOMP)")));
    }
}
