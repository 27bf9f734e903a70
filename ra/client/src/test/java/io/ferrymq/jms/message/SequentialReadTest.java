package io.ferrymq.jms.message;

import static io.ferrymq.jms.message.Trips.receive;
import static io.ferrymq.jms.message.Trips.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.protocol.message.BodyType;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class SequentialReadTest {
    @Test
    void bytesAreInTheFormatsOfDataOutput() throws Exception {
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(expected);
        out.writeBoolean(true);
        out.writeByte(-1);
        out.writeShort(-2);
        out.writeChar('é');
        out.writeInt(3);
        out.writeLong(4);
        out.writeFloat(5.5f);
        out.writeDouble(6.5);
        out.writeUTF("\0é😀");
        out.write(new byte[] {7, 8});
        BytesMessage sent = Messages.bytes();
        for (Object value : List.of(true, (byte) -1, (short) -2, 'é', 3, 4L, 5.5f, 6.5, "\0é😀", new byte[] {7, 8})) {
            sent.writeObject(value);
        }

        BytesMessage in = roundTrip(sent);

        assertThat(in.getBody(byte[].class)).isEqualTo(expected.toByteArray());
        assertThat(List.of(
                        in.readBoolean(), in.readUnsignedByte(), in.readUnsignedShort(), in.readChar(), in.readInt()))
                .isEqualTo(List.of(true, 255, 65_534, 'é', 3));
        assertThat(List.of(in.readLong(), in.readFloat(), in.readDouble(), in.readUTF(), in.readShort()))
                .isEqualTo(List.of(4L, 5.5f, 6.5, "\0é😀", (short) 0x0708));
        assertThat(in.getBodyLength()).isEqualTo(expected.size());
    }

    @Test
    void aFailedReadOfBytesDoesNotAdvance() throws JMSException {
        BytesMessage message = (BytesMessage) receive(BodyType.BYTES, new byte[] {0, 1, -1});

        assertThatThrownBy(message::readInt).isInstanceOf(MessageEOFException.class);
        assertThatThrownBy(message::readUTF).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> message.readBytes(new byte[1], 2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(message.readByte()).isZero();
        assertThatThrownBy(message::readUTF).isInstanceOf(MessageEOFException.class);
        assertThat(message.readBytes(new byte[8])).isEqualTo(2);
        assertThat(message.readBytes(new byte[8])).isEqualTo(-1);
    }

    @Test
    void getBodyResetsAndReturnsACopy() throws JMSException {
        BytesMessage message = (BytesMessage) receive(BodyType.BYTES, new byte[] {1, 2});
        message.readByte();

        message.getBody(byte[].class)[0] = 9;

        assertThat(message.readShort()).isEqualTo((short) 0x0102);
    }

    @Test
    void aByteFieldIsReadInParts() throws JMSException {
        StreamMessage message = streamOf(new byte[] {1, 2, 3}, new byte[] {4, 5}, new byte[0], null, 6);
        byte[] buffer = new byte[2];

        assertThat(message.readBytes(buffer)).isEqualTo(2);
        assertThatThrownBy(message::readObject).isInstanceOf(MessageFormatException.class);
        assertThat(message.readBytes(buffer)).isEqualTo(1);
        assertThat(buffer).startsWith(3);
        assertThat(message.readBytes(buffer)).isEqualTo(2);
        assertThat(message.readBytes(buffer)).as("end of the field").isEqualTo(-1);
        assertThat(message.readBytes(buffer)).as("empty field").isZero();
        assertThat(message.readBytes(buffer)).as("null field").isEqualTo(-1);
        assertThat(message.readInt()).isEqualTo(6);
        assertThatThrownBy(() -> message.readBytes(buffer)).isInstanceOf(MessageEOFException.class);
    }

    @Test
    void theNextFieldCanBeReadOnceEveryByteHasBeen() throws JMSException {
        StreamMessage message = streamOf(new byte[] {1, 2}, 3);
        message.readBytes(new byte[1]);
        message.reset();

        assertThat(message.readBytes(new byte[2])).isEqualTo(2);
        assertThat(message.readInt()).isEqualTo(3);
    }

    private static StreamMessage streamOf(Object... fields) throws JMSException {
        StreamMessage message = Messages.stream();
        for (Object field : fields) {
            message.writeObject(field);
        }
        return roundTrip(message);
    }
}
