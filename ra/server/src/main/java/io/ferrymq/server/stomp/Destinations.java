package io.ferrymq.server.stomp;

import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.port.Commons;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Translates destinations, and makes a connection's temporary ones when it first names them. */
final class Destinations {
    private static final Map<String, Address.Kind> PREFIXES = Map.of(
            "/queue/", Address.Kind.QUEUE,
            "/topic/", Address.Kind.TOPIC,
            "/remote-temp-queue/", Address.Kind.TEMPORARY_QUEUE,
            "/remote-temp-topic/", Address.Kind.TEMPORARY_TOPIC,
            "queue://", Address.Kind.QUEUE,
            "topic://", Address.Kind.TOPIC);
    private static final String OWN_QUEUE = "/temp-queue/";
    private static final String OWN_TOPIC = "/temp-topic/";
    private static final Pattern LIST = Pattern.compile(", *(/(queue|topic)/|(queue|topic)://)");

    private final Link link;
    private final Map<String, Address> temporaries = new HashMap<>();
    private final Map<Address, String> temporaryNames = new HashMap<>();

    Destinations(Link link) {
        this.link = link;
    }

    static boolean hasPrefix(String header) {
        String destination = header.strip();
        return isOwn(destination) || PREFIXES.keySet().stream().anyMatch(destination::startsWith);
    }

    /** A name without a prefix is a queue's. */
    Address addressOf(String header) throws FrameException, BrokerException {
        String destination = header.strip();
        if (destination.indexOf(',') >= 0 && LIST.matcher(destination).find()) {
            throw new FrameException(Text.quote(destination) + " is a list. A frame has one destination.");
        }
        for (Map.Entry<String, Address.Kind> prefix : PREFIXES.entrySet()) {
            if (destination.startsWith(prefix.getKey())) {
                return checked(
                        prefix.getValue(), destination.substring(prefix.getKey().length()));
            }
        }
        if (isOwn(destination)) {
            return temporary(destination);
        }
        if (destination.startsWith("/")) {
            throw new FrameException(Text.quote(destination) + " is not a destination. Write /queue/NAME, /topic/NAME, "
                    + OWN_QUEUE + "NAME or " + OWN_TOPIC + "NAME.");
        }
        return checked(Address.Kind.QUEUE, destination);
    }

    /** Takes ActiveMQ's wildcard for the rest of a topic's name too. */
    Address forSubscribing(String header) throws FrameException, BrokerException {
        Address address = addressOf(header);
        String name = address.name();
        boolean open = address.kind() == Address.Kind.TOPIC && (name.equals(">") || name.endsWith(".>"));
        return open ? Address.topic(name.substring(0, name.length() - 1) + "#") : address;
    }

    String nameOf(Address address) {
        String own = address.isTemporary() ? temporaryNames.get(address) : null;
        if (own != null) {
            return own;
        }
        return (address.isTemporary() ? "/remote-temp-" : "/")
                + (address.isTopic() ? "topic/" : "queue/")
                + address.name();
    }

    private static boolean isOwn(String destination) {
        return destination.startsWith(OWN_QUEUE) || destination.startsWith(OWN_TOPIC);
    }

    private static Address checked(Address.Kind kind, String name) throws BrokerException {
        Names.check("destination", name);
        return new Address(kind, name);
    }

    private Address temporary(String name) throws FrameException, BrokerException {
        Address address = temporaries.get(name);
        if (address == null) {
            Frame.checkName("destination", name);
            Commons.checkRoom(temporaries.size(), "temporary destinations");
            TemporaryKey key = TemporaryKey.random(name.startsWith(OWN_TOPIC));
            link.createTemporary(key);
            address = key.address();
            temporaries.put(name, address);
            temporaryNames.put(address, name);
        }
        return address;
    }
}
