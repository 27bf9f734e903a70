package io.ferrymq.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.api.BugDetectors;
import com.code_intelligence.jazzer.junit.FuzzTest;
import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.broker.salvage.Salvage;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Welcome;
import io.ferrymq.server.Listener;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A logged-in client says anything to a real broker, on a loopback socket. The broker must carry on, and what it has stored
 * must be sound.
 */
class ConversationFuzzTest {
    /** Stands for the token that the broker gives each connection. */
    private static final long TOKEN = 0x544f4b454e212121L;

    private static final int INPUTS_FOR_ONE_BROKER = 500;

    @TempDir
    static Path root;

    private static @Nullable EmbeddedBroker broker;
    private static int inputs;

    static Stream<byte[]> seeds() {
        return Seeds.conversations(TOKEN).stream().map(Frames::ofCommands);
    }

    @AfterAll
    static void stopAndCheck() throws Exception {
        if (broker != null) {
            broker.close();
            broker = null;
            List<String> lines = new ArrayList<>();
            assertTrue(Salvage.check(root, lines::add), lines::toString);
            EmbeddedBroker.start(root, Settings.NONE).close();
            try (Stream<Path> files = Files.list(root)) {
                files.forEach(file -> assertTrue(file.toFile().delete()));
            }
        }
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) throws Exception {
        if (broker == null) {
            broker = EmbeddedBroker.start(root, Settings.NONE.with(BrokerUrl.LISTEN, "127.0.0.1:0"));
        }
        int port =
                URI.create(broker.extension(Listener.class).orElseThrow().url()).getPort();
        try (AutoCloseable unused = BugDetectors.allowNetworkConnections((host, to) -> to == port);
                Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoLinger(true, 0);
            socket.setTcpNoDelay(true);
            converse(socket, input);
        }
        broker.broker().connect(Credentials.NONE, () -> {}).close();
        if (++inputs % INPUTS_FOR_ONE_BROKER == 0) {
            stopAndCheck();
        }
    }

    private static void converse(Socket socket, byte[] input) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        Command hello = new Command.Hello(UUID.randomUUID(), Command.Hello.MAX_HEARTBEAT_MILLIS, Credentials.NONE);
        socket.getOutputStream().write(Frames.ofCommands(List.of(hello)));
        Event.Reply welcome = (Event.Reply) Event.decode(ByteBuffer.wrap(in.readNBytes(in.readInt())));
        String token = bytesOf(Welcome.read(welcome.result()).token());
        try {
            socket.getOutputStream()
                    .write(new String(input, ISO_8859_1)
                            .replace(bytesOf(TOKEN), token)
                            .getBytes(ISO_8859_1));
            socket.shutdownOutput();
            in.transferTo(OutputStream.nullOutputStream());
        } catch (SocketException closed) {
            // That is how the broker refuses a frame.
        }
    }

    private static String bytesOf(long number) {
        return new String(new ByteWriter(8).putLong(number).toArray(), ISO_8859_1);
    }
}
