package io.ferrymq.simulation.load;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.simulation.machine.Machine;
import io.ferrymq.simulation.model.Letter;
import io.ferrymq.simulation.model.Topics;
import io.ferrymq.simulation.support.Dice;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Makes up messages. Each run has its own mix, so that some are plain and some full of one feature. */
public final class Letters {
    static final List<String> QUEUES = List.of("orders", "invoices");

    private static final int RARELY = 50;

    private final Dice dice;
    private final Machine machine;
    private final int topicOdds;
    private final int nonPersistentOdds;
    private final int priorityOdds;
    private final int delayOdds;
    private final int expiryOdds;
    private final int groupOdds;
    private final int largeOdds;
    private long lastNumber;

    Letters(Dice dice, Machine machine) {
        this.dice = dice;
        this.machine = machine;
        topicOdds = dice.among(2, 3, 10);
        nonPersistentOdds = dice.among(2, 5, RARELY);
        priorityOdds = dice.among(2, 8, RARELY);
        delayOdds = dice.among(4, 10, RARELY);
        expiryOdds = dice.among(4, 10, RARELY);
        groupOdds = dice.among(1, 2, 5, RARELY);
        largeOdds = dice.among(15, RARELY, 10 * RARELY);
    }

    /** Returns a short persistent message that the model does not follow. */
    EncodedMessage plain() {
        long now = machine.clock.now();
        Envelope envelope = new Envelope(new UUID(0, 0), 0, Address.queue(QUEUES.get(0)), true, 4, now, 0, now);
        return EncodedMessage.encode(envelope, Labels.NONE, Map.of(), BodyType.NONE, ByteBuffer.allocate(0));
    }

    Letter next(long origin) {
        long now = machine.clock.now();
        Address destination = dice.oneIn(topicOdds)
                ? Address.topic(dice.pick(Topics.ANY_WORDS.covered))
                : Address.queue(dice.pick(QUEUES));
        Envelope envelope = new Envelope(
                new UUID(0, ++lastNumber),
                origin,
                destination,
                !dice.oneIn(nonPersistentOdds),
                dice.oneIn(priorityOdds) ? dice.among(0, 7, 9) : 4,
                now,
                dice.oneIn(expiryOdds) ? now + dice.between(1, 3000) : 0,
                dice.oneIn(delayOdds) ? now + dice.between(1, 2000) : now);
        int colour = dice.below(3);
        int group = dice.oneIn(groupOdds) ? dice.between(1, 3) : 0;
        Map<String, Object> properties = new TreeMap<>(Map.of("colour", colour));
        if (group != 0) {
            properties.put("JMSXGroupID", "group " + group);
        }
        int length = dice.below(dice.oneIn(largeOdds) ? 2 * machine.segmentBytes : dice.among(20, 300, 1200));
        EncodedMessage message = EncodedMessage.encode(
                envelope, Labels.NONE, properties, BodyType.BYTES, ByteBuffer.wrap(dice.bytes(length)));
        return new Letter(lastNumber, envelope, colour, group, message, 0);
    }
}
