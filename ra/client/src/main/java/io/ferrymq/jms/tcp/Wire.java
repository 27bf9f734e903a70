package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.Welcome;
import java.io.IOException;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/** One socket, as events that come in and requests that go out. One thread reads at a time; any thread may write. */
final class Wire {
    final Inlet inlet;
    final Outlet outlet;

    private final int heartbeatMillis;
    private final Socket raw;

    /** With TLS the two sockets differ; closing the raw one never waits for a writer, as closing the other may. */
    Wire(Socket raw, Socket socket, int heartbeatMillis) throws IOException {
        this.raw = raw;
        this.heartbeatMillis = heartbeatMillis;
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

    /** Returns after how long a silence this broker has missed its heartbeats. */
    int silenceMillis(Welcome welcome) {
        return welcome.brokersHeartbeatMillis(heartbeatMillis) * Command.Hello.MISSED_HEARTBEATS;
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
