package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.io.Serial;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** The other end sent what the protocol does not allow, so this connection must close. */
public final class ProtocolException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    /** The finding completes the sentence "It sent ...". */
    public ProtocolException(String finding) {
        super("it sent " + finding);
    }

    /** Decodes all of a body, and turns each way in which that can fail into this exception. */
    public static <T> T decoding(ByteBuffer in, Function<ByteBuffer, T> decoder) throws ProtocolException {
        T decoded;
        try {
            decoded = decoder.apply(in);
        } catch (IllegalArgumentException | BufferUnderflowException | IndexOutOfBoundsException e) {
            throw new ProtocolException("a malformed frame (" + Text.oneLine(e.toString(), 200) + ")");
        }
        if (in.hasRemaining()) {
            throw new ProtocolException("a frame with " + in.remaining() + " bytes too many");
        }
        return decoded;
    }
}
