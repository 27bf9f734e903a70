package io.ferrymq.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import org.junit.jupiter.api.Test;

class ClientIdTest extends Behaviour {
    @Test
    void belongsToOneConnectionUntilThatCloses() throws JMSException {
        Connection first = broker.connection();
        Connection second = broker.connection();
        first.setClientID("shop");

        assertThatThrownBy(() -> second.setClientID("shop"))
                .isInstanceOf(InvalidClientIDException.class)
                .hasMessageContaining("shop");
        first.close();
        second.setClientID("shop");
        assertThat(second.getClientID()).isEqualTo("shop");
    }

    @Test
    void cannotBeSetOnceTheConnectionHasBeenUsed() throws JMSException {
        Connection connection = broker.connection();
        connection.createSession();

        assertThatThrownBy(() -> connection.setClientID("shop")).isInstanceOf(jakarta.jms.IllegalStateException.class);
        assertThat(connection.getClientID()).isNull();
    }

    @Test
    void cannotBeEmpty() {
        assertThatThrownBy(() -> broker.connection().setClientID("")).isInstanceOf(InvalidClientIDException.class);
    }

    @Test
    void canBeSetOnANewContextButOnlyOnce() {
        JMSContext context = broker.context();
        context.setClientID("shop");

        assertThatThrownBy(() -> context.setClientID("other")).isInstanceOf(IllegalStateRuntimeException.class);
        assertThat(context.getClientID()).isEqualTo("shop");
    }

    @Test
    void comesFromTheFactoryWhoseSetterOutranksItsUrl() {
        FerryConnectionFactory factory = broker.factory("clientId=url");
        factory.setClientID("setter");

        assertThat(broker.closeLater(factory.createContext()).getClientID()).isEqualTo("setter");
        assertThatThrownBy(factory::createContext).isInstanceOf(InvalidClientIDRuntimeException.class);
    }
}
