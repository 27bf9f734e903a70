package io.ferrymq.protocol.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.protocol.message.Address;
import java.util.UUID;

/**
 * The secret from which a temporary destination gets its name. Its maker can make the destination again after a lost
 * connection, and nobody who merely knows the name can.
 */
public record TemporaryKey(boolean topic, UUID secret) {

    public static TemporaryKey random(boolean topic) {
        return new TemporaryKey(topic, UUID.randomUUID());
    }

    public Address address() {
        return new Address(
                topic ? Address.Kind.TEMPORARY_TOPIC : Address.Kind.TEMPORARY_QUEUE,
                "TEMP." + UUID.nameUUIDFromBytes(secret.toString().getBytes(UTF_8)));
    }
}
