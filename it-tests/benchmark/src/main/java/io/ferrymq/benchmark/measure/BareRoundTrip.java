package io.ferrymq.benchmark.measure;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;

/** The network's limit for a caller that waits for each answer: two threads pass a kibibyte to and fro on loopback. */
public final class BareRoundTrip implements Load {
    private static final int BYTES = 1024;

    @Override
    public Timing trial(int trips) throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket caller = new Socket(listener.getInetAddress(), listener.getLocalPort());
                Socket answerer = listener.accept()) {
            caller.setTcpNoDelay(true);
            answerer.setTcpNoDelay(true);
            FutureTask<Integer> answers = new FutureTask<>(() -> echo(answerer));
            new Thread(answers).start();
            byte[] bytes = new byte[BYTES];
            Timing timing = Callers.time(1, trips, number -> {
                caller.getOutputStream().write(bytes);
                caller.getInputStream().readNBytes(bytes, 0, BYTES);
            });
            caller.shutdownOutput();
            if (answers.get() != trips) {
                throw new IllegalStateException("Only %d of %d calls were answered".formatted(answers.get(), trips));
            }
            return timing;
        }
    }

    private static int echo(Socket socket) throws IOException {
        byte[] bytes = new byte[BYTES];
        int answers = 0;
        while (socket.getInputStream().readNBytes(bytes, 0, BYTES) == BYTES) {
            socket.getOutputStream().write(bytes);
            answers++;
        }
        return answers;
    }
}
