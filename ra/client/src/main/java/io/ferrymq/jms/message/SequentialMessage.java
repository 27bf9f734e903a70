package io.ferrymq.jms.message;

import io.ferrymq.protocol.message.ByteWriter;
import jakarta.jms.JMSException;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A message whose body is written and then read, from start to end.
 *
 * <pre>
 * new, or clearBody()   -> write-only
 * received, or reset()  -> read-only
 * </pre>
 */
abstract class SequentialMessage extends FerryMessage {
    private static final int EXPECTED_BYTES = 256;

    private @Nullable ByteWriter writer;
    private @Nullable ByteBuffer reader;

    public void reset() {
        reader = encodedBody();
    }

    @Override
    public void clearBody() {
        super.clearBody();
        writer = null;
        reader = null;
    }

    @Override
    final ByteBuffer encodeWrittenBody() {
        return writer == null ? super.encodeWrittenBody() : writer.view();
    }

    final ByteWriter writer() throws MessageNotWriteableException {
        checkBodyWritable();
        if (reader != null) {
            throw new MessageNotWriteableException("After reset(), the body is read-only until clearBody()");
        }
        if (writer == null) {
            writer = new ByteWriter(EXPECTED_BYTES);
        }
        return writer;
    }

    final ByteBuffer reader() throws MessageNotReadableException {
        if (reader == null) {
            if (!hasReceivedBody()) {
                throw new MessageNotReadableException("The body is write-only until reset()");
            }
            reader = encodedBody();
        }
        return reader;
    }

    /** Returns the reader if it has so many bytes left. */
    final ByteBuffer reader(int bytes) throws JMSException {
        ByteBuffer in = reader();
        if (in.remaining() < bytes) {
            throw new MessageEOFException("Cannot read past the end of the body");
        }
        return in;
    }
}
