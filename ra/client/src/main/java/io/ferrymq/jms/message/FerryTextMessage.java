package io.ferrymq.jms.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.protocol.message.BodyType;
import jakarta.jms.JMSException;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A message whose body is a string, encoded as UTF-8, or as {@link BodyType#NULL_TEXT}. */
final class FerryTextMessage extends FerryMessage implements TextMessage {
    private @Nullable String text;

    @Override
    public @Nullable String getText() {
        if (text == null && hasReceivedBody()) {
            text = decode(encodedBody());
        }
        return text;
    }

    @Override
    public void setText(@Nullable String text) throws JMSException {
        checkBodyWritable();
        this.text = text;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        text = null;
    }

    @Override
    public <T> @Nullable T getBody(Class<T> type) throws JMSException {
        checkBodyAssignableTo(type, "String");
        return type.cast(getText());
    }

    @Override
    boolean bodyFits(Class<?> type) {
        return type.isAssignableFrom(String.class) || getText() == null;
    }

    @Override
    BodyType bodyType() {
        return BodyType.TEXT;
    }

    @Override
    ByteBuffer encodeWrittenBody() {
        return ByteBuffer.wrap(text == null ? new byte[] {BodyType.NULL_TEXT} : text.getBytes(UTF_8));
    }

    private static @Nullable String decode(ByteBuffer body) {
        return BodyType.isNullText(body) ? null : new String(body.array(), body.arrayOffset(), body.remaining(), UTF_8);
    }
}
