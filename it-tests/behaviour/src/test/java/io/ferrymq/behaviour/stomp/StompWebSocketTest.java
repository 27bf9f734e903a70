package io.ferrymq.behaviour.stomp;

import static io.ferrymq.behaviour.fixture.Waits.PATIENCE;
import static io.ferrymq.behaviour.stomp.StompClient.TO_ORDERS;
import static io.ferrymq.behaviour.stomp.StompClient.frame;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Waits;
import io.ferrymq.behaviour.http.Web;
import io.ferrymq.behaviour.security.UsersFile;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** STOMP at {@code /stomp} on the HTTP port. */
class StompWebSocketTest extends StompBehaviour {
    private static final String CONNECT = frame("CONNECT", "", "accept-version:1.2");

    /** Keeps each whole message as a string or as bytes, and then the status that the socket closed with. */
    private static final class Tab implements WebSocket.Listener {
        private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();
        private final StringBuilder text = new StringBuilder();
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private WebSocket socket;

        @Override
        public void onOpen(WebSocket opened) {
            opened.request(Long.MAX_VALUE);
        }

        @Override
        public CompletionStage<?> onText(WebSocket unused, CharSequence part, boolean last) {
            text.append(part);
            if (last) {
                events.add(text.toString());
                text.setLength(0);
            }
            return null;
        }

        @Override
        public CompletionStage<?> onBinary(WebSocket unused, ByteBuffer part, boolean last) {
            while (part.hasRemaining()) {
                bytes.write(part.get());
            }
            if (last) {
                events.add(bytes.toByteArray());
                bytes.reset();
            }
            return null;
        }

        @Override
        public CompletionStage<?> onPong(WebSocket unused, ByteBuffer payload) {
            events.add("pong");
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket unused, int status, String reason) {
            events.add(status);
            return null;
        }

        void write(String frames) {
            Waits.resultOf(socket.sendText(frames, true));
        }

        <T> T next(Class<T> type) throws InterruptedException {
            return type.cast(requireNonNull(events.poll(PATIENCE.toMillis(), TimeUnit.MILLISECONDS), "Nothing came"));
        }

        Tab connect() throws InterruptedException {
            write(CONNECT);
            assertThat(next(String.class)).startsWith("CONNECTED\n");
            return this;
        }
    }

    @Test
    void eachFrameComesAsOneMessageOfTextOrBytesHoweverTheClientDividesItsOwn() throws Exception {
        Tab tab = open(Web.start(rig), null).connect();
        String large = "é".repeat(500_001);
        String frames = frame("SUBSCRIBE", "", "id:1", TO_ORDERS)
                + frame("SEND", "small", TO_ORDERS)
                + frame("SEND", large, TO_ORDERS);

        tab.write(frames.substring(0, 20));
        tab.write(frames.substring(20));
        Waits.resultOf(
                tab.socket.sendBinary(ISO_8859_1.encode(frame("SEND", "\u00ff", TO_ORDERS, "content-length:1")), true));

        assertThat(tab.socket.getSubprotocol()).isEqualTo("v12.stomp");
        assertThat(tab.next(String.class)).startsWith("MESSAGE\n").endsWith("\n\nsmall\0");
        assertThat(tab.next(String.class).endsWith("\n\n" + large + "\0")).isTrue();
        assertThat(tab.next(byte[].class)).endsWith('\n', -1, 0);
        Waits.resultOf(tab.socket.sendPing(ByteBuffer.allocate(1)));
        assertThat(tab.next(String.class)).isEqualTo("pong");
        tab.write(frame("DISCONNECT", "", "receipt:bye"));
        assertThat(tab.next(String.class)).isEqualTo("RECEIPT\nreceipt-id:bye\n\n\0");
        assertThat(tab.next(Integer.class)).isEqualTo(WebSocket.NORMAL_CLOSURE);
    }

    @Test
    void onlyTheBrokersOwnPagesAndThoseOfListedSitesGetIn() throws Exception {
        Web web = Web.start(rig, "stompOrigins=https://Shop.invalid:443/, http://localhost:8080");

        for (String origin :
                List.of("http://" + web.root().getAuthority(), "https://shop.invalid", "http://localhost:8080")) {
            open(web, origin).connect();
        }
        for (String origin : List.of("http://shop.invalid", "http://localhost:8081", "null")) {
            assertThat(web.raw(handshake(web.root().getAuthority(), origin))).contains(" 403 ", "stompOrigins");
        }
        assertThat(web.raw(handshake("rebound.invalid", "http://rebound.invalid")))
                .contains(" 421 ", "httpHosts");
        assertThat(web.get("/stomp").statusCode()).isEqualTo(426);
    }

    @Test
    void aWrongOriginStopsTheStart() {
        assertThatThrownBy(() -> Web.start(rig, "stompOrigins=*")).hasMessageContaining("stompOrigins has '*'");
    }

    @Test
    void aWebSocketLogsInLikeAnyOtherClient() throws Exception {
        UsersFile.add(rig.directory(), "shop");
        Web web = Web.start(rig);
        Tab tab = open(web, null);
        Tab flooding = open(web, null);

        tab.write(CONNECT);
        flooding.write("CONNECT\na:" + "x".repeat(1 << 20));

        assertThat(tab.next(String.class)).startsWith("ERROR\n").contains("needs a user");
        assertThat(tab.next(Integer.class)).isEqualTo(WebSocket.NORMAL_CLOSURE);
        assertThat(flooding.next(String.class)).startsWith("ERROR\n").contains("bytes");
    }

    @Test
    void webSocketsThatHaveLoggedInLeaveRoomForRequestsAndEndWithTheirPage() throws Exception {
        Web web = Web.start(rig);
        List<Tab> tabs = new ArrayList<>();
        while (tabs.size() < 130) {
            tabs.add(open(web, null).connect());
        }

        assertThat(web.get("/health").statusCode()).isEqualTo(200);
        assertThat(connections()).hasSize(130);
        tabs.forEach(tab -> Waits.resultOf(tab.socket.sendClose(WebSocket.NORMAL_CLOSURE, "")));
        awaitNoStompConnection();
    }

    private Tab open(Web web, @Nullable String origin) {
        WebSocket.Builder builder = web.client().newWebSocketBuilder().subprotocols("v12.stomp", "v11.stomp");
        if (origin != null) {
            builder.header("Origin", origin);
        }
        Tab tab = new Tab();
        tab.socket = Waits.resultOf(
                builder.buildAsync(URI.create("ws://" + web.root().getAuthority() + "/stomp"), tab));
        rig.closeLater((AutoCloseable) tab.socket::abort);
        return tab;
    }

    private static String handshake(String host, String origin) {
        return "GET /stomp HTTP/1.1\nHost: " + host + "\nOrigin: " + origin
                + "\nConnection: Upgrade\nUpgrade: websocket\n"
                + "Sec-WebSocket-Version: 13\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\n\n";
    }
}
