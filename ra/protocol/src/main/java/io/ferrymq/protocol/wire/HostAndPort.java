package io.ferrymq.protocol.wire;

import static java.util.Objects.requireNonNullElse;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A network address as users write it: {@code host}, {@code host:port} or {@code [::1]:port}. */
public record HostAndPort(String host, int port) {
    /** A bare number is a port without its host, though Java would take it for an IPv4 address. */
    private static final Pattern FORM =
            Pattern.compile("(?!\\d+$)(?:\\[([\\p{Alnum}:.%]+)]|([\\w.-]+))(?::(\\d{1,5}))?");

    /** Throws {@link IllegalArgumentException} for anything else. */
    public static HostAndPort parse(String text) {
        return parse(text, Framing.DEFAULT_PORT);
    }

    public static HostAndPort parse(String text, int defaultPort) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches() || (parts.group(3) != null && Integer.parseInt(parts.group(3)) > 0xFFFF)) {
            throw new IllegalArgumentException("Not a host and port");
        }
        int port = parts.group(3) == null ? defaultPort : Integer.parseInt(parts.group(3));
        return new HostAndPort(requireNonNullElse(parts.group(1), parts.group(2)), port);
    }

    /** Looks the host up now, so that each connection follows a changed name. */
    public InetSocketAddress resolve() throws UnknownHostException {
        return new InetSocketAddress(InetAddress.getByName(host), port);
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
