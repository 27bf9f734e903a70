package io.ferrymq.server;

import io.ferrymq.broker.BrokerSettings;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.http.WebSocketEndpoint;
import io.ferrymq.server.port.Commons;
import io.ferrymq.server.stomp.StompGateway;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Offers STOMP on the port of {@code http}. Nothing of the gateway is loaded before a client asks for it. */
final class StompWebSocket {
    private static final Pattern ORIGIN = Pattern.compile("([a-z][a-z0-9+.-]*://[\\w.\\[\\]:-]+)/?");
    /** Room for a frame's headers. */
    private static final int SLACK_BYTES = 2 * EncodedMessage.MAX_HEADER_BYTES;

    private StompWebSocket() {}

    static WebSocketEndpoint endpoint(Commons commons, Settings settings) {
        return new WebSocketEndpoint(
                "/stomp",
                "v12.stomp,v11.stomp,v10.stomp,stomp",
                Stream.of(settings.get(ListenerExtension.STOMP_ORIGINS).split(","))
                        .filter(origin -> !origin.isBlank())
                        .map(StompWebSocket::asBrowsersWriteIt)
                        .collect(Collectors.toUnmodifiableSet()),
                ListenerExtension.STOMP_ORIGINS.name(),
                Math.toIntExact(settings.get(BrokerSettings.MAX_MESSAGE_SIZE) + SLACK_BYTES),
                channel -> StompGateway.serveWebSocket(channel, commons));
    }

    private static String asBrowsersWriteIt(String origin) {
        Matcher parts = ORIGIN.matcher(origin.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new SettingException(ListenerExtension.STOMP_ORIGINS.name() + " has " + Text.quote(origin.strip())
                    + ". It must be sites with commas between them, such as https://shop.example.com:8181.");
        }
        return parts.group(1).replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    }
}
