package io.ferrymq.protocol.message;

import java.nio.ByteBuffer;

/** Which of the six message types a body belongs to. Each code is part of the stored format. */
public enum BodyType {
    NONE(0),
    TEXT(1),
    BYTES(2),
    MAP(3),
    STREAM(4),
    OBJECT(5);

    /** The whole body of a text that is null. UTF-8 never uses this byte. */
    public static final byte NULL_TEXT = (byte) 0xFF;

    final byte code;

    BodyType(int code) {
        this.code = (byte) code;
    }

    public static boolean isNullText(ByteBuffer body) {
        return body.remaining() == 1 && body.get(body.position()) == NULL_TEXT;
    }

    static BodyType of(byte code) {
        return switch (code) {
            case 0 -> NONE;
            case 1 -> TEXT;
            case 2 -> BYTES;
            case 3 -> MAP;
            case 4 -> STREAM;
            case 5 -> OBJECT;
            default -> throw new IllegalArgumentException("Unknown body type " + code);
        };
    }
}
