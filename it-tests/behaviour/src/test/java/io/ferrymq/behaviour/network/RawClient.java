package io.ferrymq.behaviour.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Outgoing;
import io.ferrymq.protocol.wire.Reassembler;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.Welcome;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A socket to the broker that sends whatever it is told to. Used by one thread. */
public final class RawClient implements Closeable {
    private final Socket socket;
    private final DataInputStream in;
    private final Reassembler reassembler = new Reassembler(Long.MAX_VALUE);
    private long lastNumber = 1;

    public RawClient(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        // Shorter than the broker's patience with a silent client, so that a close is the answer to what was sent.
        socket.setSoTimeout(15_000);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    static byte[] hello() {
        return hello(Command.Hello.MAX_HEARTBEAT_MILLIS);
    }

    static byte[] hello(int heartbeatMillis) {
        return frame(1, new Command.Hello(UUID.randomUUID(), heartbeatMillis, Credentials.NONE));
    }

    static byte[] frame(long number, Command command) {
        return frames(new Request(number, command)::write).get(0);
    }

    /** Returns one frame, or the fragments of what is too large for one. */
    static List<byte[]> frames(Consumer<ByteWriter> encoder) {
        List<byte[]> frames = new ArrayList<>();
        for (Outgoing body = new Outgoing(encoder); body.hasFrames(); ) {
            ByteWriter frame = new ByteWriter(0);
            if (body.fitsInFrame()) {
                body.writeWhole(frame::putRaw);
            } else {
                body.writeFragment(1, frame::putRaw);
            }
            frames.add(frame.toArray());
        }
        return frames;
    }

    static List<byte[]> fragmentsOfZeros(int bytes) {
        return frames(out -> out.putRaw(ByteBuffer.allocate(bytes)));
    }

    public Welcome logIn() throws IOException {
        write(hello());
        return Welcome.read(((Event.Reply) read()).result());
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    /** Sends the commands in one write, and returns the first of their consecutive numbers. */
    public long writeAll(List<? extends Command> commands) throws IOException {
        long first = lastNumber + 1;
        ByteArrayOutputStream frames = new ByteArrayOutputStream();
        commands.forEach(command -> frames.writeBytes(frame(++lastNumber, command)));
        write(frames.toByteArray());
        return first;
    }

    void writeAllButTheLastFragmentOf(int bytes) throws IOException {
        List<byte[]> fragments = fragmentsOfZeros(bytes);
        for (byte[] fragment : fragments.subList(0, fragments.size() - 1)) {
            write(fragment);
        }
    }

    /** Sends the frame, and tells whether the broker then still answers on this connection. */
    boolean survives(byte[] frame) {
        try {
            write(frame);
            long heartbeat = writeAll(List.of(new Command.Heartbeat()));
            return Stream.generate(this::read)
                    .anyMatch(event -> event instanceof Event.Reply reply && reply.number() == heartbeat);
        } catch (IOException | UncheckedIOException e) {
            assertThat(e.getCause() instanceof SocketTimeoutException)
                    .as("neither an answer nor a close")
                    .isFalse();
            return false;
        }
    }

    public void call(Command command) throws IOException {
        callAll(List.of(command));
    }

    /** Returns once the broker has carried them all out, and fails if it refuses one. */
    void callAll(List<? extends Command> commands) throws IOException {
        writeAll(Stream.concat(commands.stream(), Stream.of(new Command.Heartbeat()))
                .toList());
        Event.Reply reply;
        do {
            reply = assertInstanceOf(Event.Reply.class, read());
        } while (reply.number() != lastNumber);
    }

    String refusalOf(Command command) throws IOException {
        writeAll(List.of(command));
        return assertInstanceOf(Event.Refusal.class, read()).message();
    }

    /** Returns the next event that is not a heartbeat. */
    public Event read() {
        try {
            while (true) {
                ByteBuffer body = reassembler.accept(ByteBuffer.wrap(in.readNBytes(in.readInt())));
                Event event = body == null ? new Event.Heartbeat() : Event.decode(body);
                if (!(event instanceof Event.Heartbeat)) {
                    return event;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void skip(int bytes) throws IOException {
        in.skipNBytes(bytes);
    }

    void assertClosedBecauseOf(String finding) {
        assertThat(assertInstanceOf(Event.Refusal.class, read()).message()).contains(finding);
        assertThat(catchThrowable(this::read)).cause().isInstanceOfAny(EOFException.class, SocketException.class);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
