package io.ferrymq.protocol.message;

/** Which of the six message types a body belongs to. Each code is part of the stored format. */
public enum BodyType {
    NONE(0),
    TEXT(1),
    BYTES(2),
    MAP(3),
    STREAM(4),
    OBJECT(5);

    final byte code;

    BodyType(int code) {
        this.code = (byte) code;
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
