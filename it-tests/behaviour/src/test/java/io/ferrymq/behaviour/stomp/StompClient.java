package io.ferrymq.behaviour.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.server.stomp.StompListener;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A socket that sends whatever it is told to. Headers are whole lines, such as {@code id:1}. Used by one thread. */
public final class StompClient implements Closeable {
    static final String TO_ORDERS = "destination:/queue/orders";
    static final String TO_PRICES = "destination:/topic/prices";

    private final Socket socket;
    private final InputStream in;
    private final Deque<Reply> messages = new ArrayDeque<>();
    private int lastReceipt;

    public StompClient(Socket socket) throws IOException {
        this.socket = socket;
        // Shorter than the broker's patience, so that a close is the answer to what was sent.
        socket.setSoTimeout(15_000);
        socket.setTcpNoDelay(true);
        in = new BufferedInputStream(socket.getInputStream());
    }

    static StompClient at(int port) throws IOException {
        return new StompClient(new Socket(InetAddress.getLoopbackAddress(), port));
    }

    public static int portOf(Rig rig) {
        return URI.create(rig.extension(StompListener.class).url()).getPort();
    }

    static String frame(String command, String body, String... headers) {
        return command + "\n" + Stream.of(headers).map(header -> header + "\n").collect(Collectors.joining()) + "\n"
                + body + "\0";
    }

    /** Logs in with STOMP 1.2, unless a header says otherwise. */
    public StompClient connect(String... headers) throws IOException {
        write(frame("CONNECT", "", with(headers, "accept-version:1.2")));
        expect("CONNECTED");
        return this;
    }

    void write(String text) throws IOException {
        write(text.getBytes(UTF_8));
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    /** Sends a frame without a body, and asks for no receipt. */
    void tell(String command, String... headers) throws IOException {
        write(frame(command, "", headers));
    }

    /** Sends a frame without a body, and waits for its receipt. */
    public void call(String command, String... headers) throws IOException {
        callWith(command, "", headers);
    }

    public void send(String body, String... headers) throws IOException {
        callWith("SEND", body, headers);
    }

    /** Returns the next message. */
    public Reply receive() throws IOException {
        return messages.isEmpty() ? expect("MESSAGE") : messages.remove();
    }

    List<Reply> receive(int count) throws IOException {
        List<Reply> received = new ArrayList<>();
        while (received.size() < count) {
            received.add(receive());
        }
        return received;
    }

    List<String> texts(int count) throws IOException {
        return receive(count).stream().map(Reply::text).toList();
    }

    /** Returns the messages that come before the answers to two more frames, of which the first flushes them out. */
    List<String> textsSoFar() throws IOException {
        call("BEGIN", "transaction:probe");
        call("ABORT", "transaction:probe");
        return texts(messages.size());
    }

    Reply expect(String command) throws IOException {
        Reply reply = next();
        assertThat(reply).as("a frame before the end").isNotNull();
        assertThat(reply.command()).as("%s", reply.headers()).isEqualTo(command);
        return reply;
    }

    @Nullable
    Reply next() throws IOException {
        return Reply.read(in);
    }

    byte[] nextBytes(int count) throws IOException {
        return in.readNBytes(count);
    }

    int nextByte() throws IOException {
        return in.read();
    }

    /** Checks that an ERROR comes, and then the end. */
    Reply assertRefused(String... findings) throws IOException {
        Reply error = expect("ERROR");
        assertThat(error.text()).contains(findings);
        assertThat(error.headers()).containsKey("message");
        assertThat(next()).isNull();
        return error;
    }

    /** Leaves as the protocol says, so that all is settled when this returns. */
    public void disconnect() throws IOException {
        call("DISCONNECT");
        assertThat(next()).isNull();
        close();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void callWith(String command, String body, String... headers) throws IOException {
        write(frame(command, body, with(headers, "receipt:" + ++lastReceipt)));
        Reply reply = requireNonNull(next(), "The connection has ended");
        for (; reply.command().equals("MESSAGE"); reply = requireNonNull(next())) {
            messages.add(reply);
        }
        assertThat(reply.command()).as(reply.text()).isEqualTo("RECEIPT");
        assertThat(reply.header("receipt-id")).isEqualTo(Integer.toString(lastReceipt));
    }

    private static String[] with(String[] headers, String last) {
        return Stream.concat(Stream.of(headers), Stream.of(last)).toArray(String[]::new);
    }
}
