package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Request;
import java.io.IOException;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/** One socket, as events that come in and requests that go out. One thread reads at a time; any thread may write. */
final class Wire {
    final Inlet inlet;
    final Outlet outlet;

    /** A broker that is silent for this long has missed its heartbeats. */
    final int silenceMillis;

    private final Socket raw;

    /** With TLS the two sockets differ; closing the raw one never waits for a writer, as closing the other may. */
    Wire(Socket raw, Socket socket, int heartbeatMillis) throws IOException {
        this.raw = raw;
        silenceMillis = heartbeatMillis * Command.Hello.MISSED_HEARTBEATS;
        inlet = new Inlet(socket);
        outlet = new Outlet(socket.getOutputStream(), this::close, heartbeatMillis);
    }

    static void closeQuietly(@Nullable Socket socket) {
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException e) {
            // It is closed all the same.
        }
    }

    Event exchangeGreetings(Request hello) throws IOException {
        outlet.post(hello);
        outlet.flush();
        Event answer = inlet.read(raw.getSoTimeout());
        inlet.trustBroker();
        return answer;
    }

    void close() {
        closeQuietly(raw);
        outlet.stop();
    }
}
