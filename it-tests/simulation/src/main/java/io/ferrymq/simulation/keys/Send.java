package io.ferrymq.simulation.keys;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.IdempotencyKey;
import io.ferrymq.protocol.message.Labels;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.UUID;

/** One attempt to send. Its content is the length of its body. */
record Send(UUID id, Key key, int content, boolean persistent) {
    record Key(Address queue, String text) {}

    EncodedMessage encode() {
        return EncodedMessage.encode(
                new Envelope(id, 1, key.queue, persistent, 4, 0, 0, 0),
                Labels.NONE,
                Map.of(IdempotencyKey.PROPERTY, key.text),
                BodyType.BYTES,
                ByteBuffer.allocate(content));
    }
}
