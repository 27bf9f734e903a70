package io.ferrymq.benchmark.stomp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * A loopback connection that carries STOMP's frames or HTTP's messages, which have one shape: a line, headers, and a body
 * of a stated length. What is written leaves when the buffer is full, or before a wait. Used by one thread at a time.
 */
final class Line implements Closeable {
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int PATIENCE_MILLIS = 30_000;

    /** The names of its headers are in lower case. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Frame(String first, Map<String, String> headers, byte[] body) {
        @Override
        public String toString() {
            return first + " " + headers + " " + new String(body, ISO_8859_1);
        }
    }

    private final Socket socket;
    private final InputStream in;
    private final OutputStream out;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int limit;

    Line(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        in = socket.getInputStream();
        out = new BufferedOutputStream(socket.getOutputStream(), BUFFER_BYTES);
    }

    void write(String text) throws IOException {
        write(text.getBytes(ISO_8859_1));
    }

    void write(byte[] bytes) throws IOException {
        out.write(bytes);
    }

    /** Tells whether a frame has begun to arrive within that time. */
    boolean awaitFrame(int millis) throws IOException {
        try {
            skipSeparators(millis);
            return true;
        } catch (SocketTimeoutException e) {
            return false;
        }
    }

    Frame read() throws IOException {
        skipSeparators(PATIENCE_MILLIS);
        String first = readLine();
        Map<String, String> headers = new HashMap<>();
        for (String header = readLine(); !header.isEmpty(); header = readLine()) {
            int colon = header.indexOf(':');
            headers.putIfAbsent(
                    header.substring(0, colon).toLowerCase(Locale.ROOT),
                    header.substring(colon + 1).strip());
        }
        return new Frame(first, headers, readBytes(Integer.parseInt(headers.getOrDefault("content-length", "0"))));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    /** STOMP ends a frame with a zero byte, which line ends may follow. */
    private void skipSeparators(int millis) throws IOException {
        for (fill(0, millis); buffer[position] < ' '; fill(0, millis)) {
            position++;
        }
    }

    private String readLine() throws IOException {
        int length = 0;
        for (fill(length, PATIENCE_MILLIS); buffer[position + length] != '\n'; fill(length, PATIENCE_MILLIS)) {
            length++;
        }
        String line = new String(buffer, position, length, ISO_8859_1);
        position += length + 1;
        return line.stripTrailing();
    }

    private byte[] readBytes(int length) throws IOException {
        fill(length - 1, PATIENCE_MILLIS);
        byte[] bytes = new byte[length];
        System.arraycopy(buffer, position, bytes, 0, length);
        position += length;
        return bytes;
    }

    /** Reads until the buffer holds the byte that is so far ahead. */
    private void fill(int ahead, int millis) throws IOException {
        while (position + ahead >= limit) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            limit -= position;
            position = 0;
            out.flush();
            socket.setSoTimeout(millis);
            int count = in.read(buffer, limit, buffer.length - limit);
            if (count <= 0) {
                throw new EOFException("The broker has closed the connection, or sent a frame of over 64 KiB");
            }
            limit += count;
        }
    }
}
