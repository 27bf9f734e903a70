package io.ferrymq.protocol.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.protocol.message.Values;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Describes a message in text. It makes no object of an application's, and trusts nothing in a body. */
final class Portraits {
    private Portraits() {}

    static MessageInfo of(EncodedMessage message, int deliveryCount, long dueAt, int previewBytes) {
        Envelope envelope = message.envelope();
        Labels labels = message.labels();
        List<MessageInfo.Property> properties = new ArrayList<>();
        message.properties()
                .forEach((name, value) -> properties.add(new MessageInfo.Property(name, typeOf(value), textOf(value))));
        return new MessageInfo(
                envelope.messageId(),
                envelope.destination(),
                envelope.persistent(),
                envelope.priority(),
                envelope.timestamp(),
                envelope.expiration(),
                dueAt,
                deliveryCount,
                labels.replyTo(),
                labels.correlationId() == null ? null : textOf(labels.correlationId()),
                labels.type(),
                properties,
                message.size(),
                preview(message.bodyType(), message.body(), previewBytes));
    }

    private static MessageInfo.Preview preview(BodyType type, ByteBuffer body, int mostBytes) {
        int size = body.remaining();
        if (type == BodyType.MAP || type == BodyType.STREAM) {
            try {
                return previewValues(type, body.duplicate(), mostBytes);
            } catch (IllegalArgumentException | BufferUnderflowException malformed) {
                // It is shown as bytes.
            }
        }
        if (type == BodyType.TEXT && BodyType.isNullText(body)) {
            return new MessageInfo.Preview(type, 0, "", true);
        }
        int length = Math.min(size, mostBytes);
        while (type == BodyType.TEXT && length > 0 && length < size && isInsideCharacter(body.get(length))) {
            length--;
        }
        byte[] start = new byte[length];
        body.get(start);
        String text = type == BodyType.TEXT ? new String(start, UTF_8) : textOf(start);
        return new MessageInfo.Preview(type, size, text, length == size);
    }

    private static MessageInfo.Preview previewValues(BodyType type, ByteBuffer body, int mostCharacters) {
        int size = body.remaining();
        StringBuilder lines = new StringBuilder();
        while (body.hasRemaining() && lines.length() < mostCharacters) {
            if (body.position() > 0) {
                lines.append('\n');
            }
            if (type == BodyType.MAP) {
                lines.append(startOf(Values.readString(body), mostCharacters)).append(" = ");
            }
            lines.append(startOf(Values.read(body), mostCharacters));
        }
        boolean complete = !body.hasRemaining() && lines.length() <= mostCharacters;
        int length = Math.min(lines.length(), mostCharacters);
        boolean splitsPair = !complete && length > 0 && Character.isHighSurrogate(lines.charAt(length - 1));
        return new MessageInfo.Preview(type, size, lines.substring(0, splitsPair ? length - 1 : length), complete);
    }

    /** Leaves it longer than the limit if it is, so that the cut shows. */
    private static String startOf(@Nullable Object value, int mostCharacters) {
        String text = textOf(
                value instanceof byte[] bytes ? Arrays.copyOf(bytes, Math.min(bytes.length, mostCharacters)) : value);
        return text.substring(0, Math.min(text.length(), mostCharacters + 1));
    }

    private static boolean isInsideCharacter(byte utf8) {
        return (utf8 & 0xC0) == 0x80;
    }

    private static String textOf(@Nullable Object value) {
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }

    private static String typeOf(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        return value instanceof Integer
                ? "int"
                : value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
