package io.ferrymq.jms.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.protocol.message.Address;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import java.beans.PropertyDescriptor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DestinationsTest {
    @ParameterizedTest
    @ValueSource(strings = {"name", "destinationName", "destination", "physicalName"})
    void anyAliasNamesItAndTheEmptyOnesDoNotWipeIt(String alias) throws Exception {
        FerryQueue queue = new FerryQueue();
        new PropertyDescriptor(alias, FerryQueue.class).getWriteMethod().invoke(queue, "orders");
        queue.setName("");
        queue.setDestinationName(null);
        queue.setDestination("");
        queue.setPhysicalName("");

        assertThat(queue.getQueueName()).isEqualTo("orders");
        assertThat(queue).isEqualTo(new FerryQueue("orders")).hasSameHashCodeAs(new FerryQueue("orders"));
        assertThat(queue).isNotEqualTo(new FerryTopic("orders")).isNotEqualTo(new FerryQueue("other"));
    }

    @Test
    void refusesNoDestinationAndNoName() {
        assertThatThrownBy(() -> Destinations.addressOf(null)).isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> Destinations.addressOf(new Destination() {}))
                .isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> Destinations.addressOf(new FerryTopic()))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("property 'name'");
    }

    @ParameterizedTest
    @EnumSource
    void eachKindSurvivesTranslationAndSerialization(Address.Kind kind) throws Exception {
        Address address = new Address(kind, "a");

        assertThat(Destinations.addressOf(reserialized(Destinations.of(address))))
                .isEqualTo(address);
    }

    @Test
    void onlyTheOriginalOfATemporaryDestinationCanBeDeleted() throws Exception {
        List<Address> deleted = new ArrayList<>();
        TemporaryQueue original = new FerryTemporaryQueue("t", deleted::add);
        Address address = Destinations.addressOf(original);

        for (Destination copy : List.of(Destinations.of(address), reserialized(original))) {
            assertThat(copy).isEqualTo(original);
            assertThatThrownBy(((TemporaryQueue) copy)::delete)
                    .isInstanceOf(JMSException.class)
                    .hasMessageContaining("Only the connection that made");
        }
        original.delete();
        assertThat(deleted).containsExactly(address);
    }

    @Test
    void anotherProvidersDestinationIsTakenByName() throws JMSException {
        assertThat(Destinations.addressOf((Queue) () -> "q")).isEqualTo(Address.queue("q"));
        assertThat(Destinations.addressOf((Topic) () -> "t")).isEqualTo(Address.topic("t"));
        assertThat(Destinations.addressOf(new EitherKind("q", null))).isEqualTo(Address.queue("q"));
        assertThat(Destinations.addressOf(new EitherKind(null, "t"))).isEqualTo(Address.topic("t"));
    }

    @Test
    void anotherProvidersTemporaryQueueIsOnlyAReplyAddress() throws JMSException {
        Destination temporary = (Destination) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {TemporaryQueue.class}, (proxy, method, arguments) -> "t");

        assertThat(Destinations.replyAddressOf(temporary)).isEqualTo(new Address(Address.Kind.TEMPORARY_QUEUE, "t"));
        assertThatThrownBy(() -> Destinations.addressOf(temporary))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("another provider");
    }

    private static Destination reserialized(Destination destination) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(destination);
        }
        return (Destination) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    private record EitherKind(String getQueueName, String getTopicName) implements Queue, Topic {}
}
