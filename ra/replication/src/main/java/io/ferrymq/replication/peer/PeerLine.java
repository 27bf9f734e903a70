package io.ferrymq.replication.peer;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;

/**
 * A connection between two nodes, on which calls and answers take turns. One thread uses it at a time.
 *
 * <pre>
 * call    | length of the payload: i32 | call: i8 | the member it is for: utf | payload |
 * answer  | length of the payload: i32 | 0        | empty: utf                | payload |
 * refusal | length of the payload: i32 | 1        | empty: utf                | the reason |
 * </pre>
 */
final class PeerLine {
    /** The first field of a log-in: "FerryP", and the version of this protocol. */
    static final long GREETING = 0x4665_7272_7950_0001L;

    static final int ANSWER = 0;
    static final int REFUSAL = 1;

    /** The limit until the other side has logged in. */
    static final int MOST_BYTES_OF_A_STRANGER = 4096;

    /** A copy carries an entry whole, and a message may have 1 GiB. */
    static final int MOST_BYTES = (1 << 30) + (64 << 20);

    private static final int BUFFER_BYTES = 64 << 10;

    record Frame(int code, String member, ByteString payload) {}

    private final DataInputStream in;
    private final DataOutputStream out;

    PeerLine(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), BUFFER_BYTES));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), BUFFER_BYTES));
    }

    /** With TLS this must be the socket beneath, since closing the other waits for its writer. */
    static void cut(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // It is closed all the same.
        }
    }

    void write(int code, String member, ByteString payload) throws IOException {
        out.writeInt(payload.size());
        out.writeByte(code);
        out.writeUTF(member);
        payload.writeTo(out);
        out.flush();
    }

    Frame read(int mostBytes) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > mostBytes) {
            throw new ProtocolException("it does not speak as a node of Ferry does, or only one side uses TLS");
        }
        int code = in.readUnsignedByte();
        String member = in.readUTF();
        byte[] payload = new byte[length];
        in.readFully(payload);
        return new Frame(code, member, UnsafeByteOperations.unsafeWrap(payload));
    }
}
