package io.ferrymq.replication.member;

import io.ferrymq.protocol.wire.HostAndPort;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A node as an operator names it: {@code ID=HOST:PORT}. Letter case does not matter. */
public record Peer(String name, HostAndPort address) {
    public static final int DEFAULT_PORT = 7264;
    public static final int FEWEST = 3;
    public static final int MOST = 7;

    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9._-]{0,62}");
    private static final Pattern FORM = Pattern.compile("([^=]*)=(.*)");

    /** Throws {@link IllegalArgumentException} for anything else, as the other parsers here do. */
    public static String parseName(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        require(NAME.matcher(name).matches());
        return name;
    }

    public static Peer parse(String text) {
        Matcher parts = FORM.matcher(text.toLowerCase(Locale.ROOT));
        require(parts.matches());
        HostAndPort address = HostAndPort.parse(parts.group(2), DEFAULT_PORT);
        require(address.port() != 0);
        return new Peer(parseName(parts.group(1)), address);
    }

    /** Returns them by name. */
    public static List<Peer> parseAll(String text) {
        List<Peer> peers = Stream.of(text.split(","))
                .filter(part -> !part.isBlank())
                .map(Peer::parse)
                .sorted(Comparator.comparing(Peer::name))
                .toList();
        require(peers.size() >= FEWEST && peers.size() <= MOST);
        require(peers.stream().map(Peer::name).distinct().count() == peers.size());
        require(peers.stream().map(Peer::address).distinct().count() == peers.size());
        return peers;
    }

    @Override
    public String toString() {
        return name + "=" + address;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException();
        }
    }
}
