package io.ferrymq.behaviour.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.broker.BrokerSettings;
import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.settings.Settings;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;

/** The broker's MBean, used by name and open type, as a console without Ferry's classes would. */
class JmxTest extends Administered {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @Test
    void whereAnMBeanServerRunsAnEmbeddedBrokerIsThereUntilItStops() throws Exception {
        operator();
        assertThat(server.isRegistered(name())).isTrue();

        broker.restartWith("jmx=false");
        operator();

        assertThat(server.isRegistered(name())).isFalse();
    }

    @Test
    void aStandaloneBrokerIsThereOnlyIfItIsAskedTo() throws Exception {
        for (boolean asked : List.of(true, false)) {
            Settings settings = Settings.NONE.with(BrokerSettings.JMX, asked ? "true" : null);
            broker.closeLater(EmbeddedBroker.start(broker.directory().path().toRealPath(), settings));

            assertThat(server.isRegistered(name())).isEqualTo(asked);
            broker.restart();
        }
    }

    @Test
    void itFindsADeadLetterAndSendsItBack() throws Exception {
        operator();
        given(ORDERS, "poison");
        failOrders("shop.Late: again");

        assertThat(((CompositeData) server.getAttribute(name(), "Overview")).get("deadLetters"))
                .isEqualTo(1L);
        assertThat(((CompositeData[]) server.getAttribute(name(), "Backlogs"))[0].get("depth"))
                .isEqualTo(1L);
        assertThat(((CompositeData[]) invoke("failures", "DLQ.orders"))[0].get("exception"))
                .isEqualTo("shop.Late");
        CompositeData message = ((CompositeData[]) invoke("browse", "DLQ.orders", ""))[0];
        assertThat(((CompositeData) message.get("body")).get("text")).isEqualTo("poison");
        assertThat(invoke("redrive", "DLQ.orders", "")).isEqualTo(1L);

        assertThat(contentOf(ORDERS)).containsExactly("poison");
        assertThat(audit.all())
                .containsExactly("anonymous from JMX: redrive queue 'DLQ.orders': done, 1 changed, 0 skipped.");
    }

    @Test
    void itNamesSubscriptionsAndRefusesInTheJdksOwnClasses() throws Exception {
        broker.contextOf("shop").createDurableConsumer(PRICES, "audit");

        assertThat(invoke("pause", "subscription:audit:shop")).isEqualTo(true);
        assertThatThrownBy(() -> invoke("pause", "subscription:audit"))
                .cause()
                .isExactlyInstanceOf(IllegalStateException.class)
                .hasMessage("There is no durable subscription 'audit'.")
                .hasNoCause();
    }

    private Object invoke(String operation, String... arguments) throws Exception {
        String[] types =
                Collections.nCopies(arguments.length, String.class.getName()).toArray(String[]::new);
        return server.invoke(name(), operation, arguments, types);
    }

    private ObjectName name() throws Exception {
        return new ObjectName("io.ferrymq:type=Broker,dataDirectory="
                + ObjectName.quote(broker.directory().path().toRealPath().toString()));
    }
}
