package io.ferrymq.replication.peer;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** Turns fields into the bytes of a call or an answer, and back. */
public final class Payloads {
    /** Writes the fields of a payload. */
    public interface Fields {
        void writeTo(DataOutputStream out) throws IOException;
    }

    private Payloads() {}

    public static ByteString of(Fields fields) throws IOException {
        return of(128, fields);
    }

    public static ByteString of(int expectedBytes, Fields fields) throws IOException {
        ByteString.Output bytes = ByteString.newOutput(expectedBytes);
        fields.writeTo(new DataOutputStream(bytes));
        return bytes.toByteString();
    }

    public static DataInputStream open(ByteString payload) {
        return new DataInputStream(payload.newInput());
    }
}
