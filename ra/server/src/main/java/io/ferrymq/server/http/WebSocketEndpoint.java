package io.ferrymq.server.http;

import io.netty.channel.Channel;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A path at which a connection can become a WebSocket.
 *
 * @param subprotocols with commas between them
 * @param origins the other sites whose pages may use it, in lower case
 * @param originsSetting names the setting that lists those
 * @param protocol takes the connection over on its event loop, and sees the WebSocket's frames
 */
public record WebSocketEndpoint(
        String path,
        String subprotocols,
        Set<String> origins,
        String originsSetting,
        int mostFrameBytes,
        Consumer<Channel> protocol) {}
