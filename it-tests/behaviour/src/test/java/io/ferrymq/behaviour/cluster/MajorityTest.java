package io.ferrymq.behaviour.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.network.Parts;
import io.ferrymq.behaviour.network.RawClient;
import io.ferrymq.faults.NodeProcess;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.wire.Command;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import java.io.EOFException;
import java.net.SocketException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** What clients see while a leader has no majority, or has been replaced without knowing it. */
@EnabledIfSystemProperty(named = ClusterFixture.SLOW, matches = ".*")
class MajorityTest extends ClusterFixture {

    @Test
    void withoutAMajorityCallersAreToldWhyAndServiceReturnsByItself() throws Exception {
        NodeProcess leader = cluster.start().awaitLeader();
        send(List.of("before"));
        try (FerryConnectionFactory impatient =
                        new FerryConnectionFactory(cluster.url() + "?reconnectTimeout=1000&connectTimeout=1000");
                JMSContext refused = impatient.createContext();
                JMSContext patient = factory.createContext()) {
            cluster.allBut(leader).forEach(node -> node.process().kill());
            Background<Void> waiting = Background.run(() -> Texts.send(patient, ORDERS, "meanwhile"));

            assertThatThrownBy(() -> Texts.send(refused, new FerryQueue("other"), "unconfirmed"))
                    .isInstanceOf(JMSRuntimeException.class)
                    .hasMessageContaining("no leader", "1 of the 3 nodes");
            assertThatThrownBy(impatient::createContext).hasMessageContaining("no leader");
            assertThat(leader.statusOf("/health")).isEqualTo(503);
            waiting.awaitBlocked();

            cluster.allBut(leader).get(0).process().start();
            waiting.result();
        }
        assertThat(drain()).containsExactly("before", "meanwhile");
    }

    @Test
    void aLeaderThatWakesUpDeposedDeliversAndConfirmsNothing() throws Exception {
        NodeProcess old = cluster.start().awaitLeader();
        Address orders = Address.queue(ORDERS.getQueueName());
        send(List.of("once"));
        try (RawClient stale = new RawClient(old.site().port())) {
            stale.logIn();
            stale.call(new Command.OpenFeed(1, Parts.feedOf(orders, "")));
            old.process().freeze();
            stale.writeAll(List.of(new Command.Fetch(1), new Command.Send(Parts.messageTo(orders))));
            cluster.awaitLeaderAmong(cluster.allBut(old));
            assertThat(drain()).containsExactly("once");
            old.process().thaw();
            assertThatThrownBy(stale::read).cause().isInstanceOfAny(EOFException.class, SocketException.class);
        }
        handOverTo(old);
        assertThat(drain()).isEmpty();
    }
}
