package io.ferrymq.protocol.message;

import java.nio.ByteBuffer;

/** Names a destination in the broker. */
public record Address(Kind kind, String name) {

    /** What a destination is. Each code is part of the stored format. */
    public enum Kind {
        QUEUE(0),
        TOPIC(1),
        TEMPORARY_QUEUE(2),
        TEMPORARY_TOPIC(3);

        private final byte code;

        Kind(int code) {
            this.code = (byte) code;
        }

        private static Kind of(byte code) {
            return switch (code) {
                case 0 -> QUEUE;
                case 1 -> TOPIC;
                case 2 -> TEMPORARY_QUEUE;
                case 3 -> TEMPORARY_TOPIC;
                default -> throw new IllegalArgumentException("Unknown destination kind " + code);
            };
        }
    }

    public static Address queue(String name) {
        return new Address(Kind.QUEUE, name);
    }

    public static Address topic(String name) {
        return new Address(Kind.TOPIC, name);
    }

    public static Address read(ByteBuffer in) {
        return new Address(Kind.of(in.get()), Values.readString(in));
    }

    public void write(ByteWriter out) {
        out.putByte(kind.code).putString(name);
    }

    public boolean isTopic() {
        return kind == Kind.TOPIC || kind == Kind.TEMPORARY_TOPIC;
    }

    public boolean isTemporary() {
        return kind == Kind.TEMPORARY_QUEUE || kind == Kind.TEMPORARY_TOPIC;
    }

    /** Written out, as is {@link #hashCode}, because linking a record's own would delay a process's first message. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Address address && kind == address.kind && name.equals(address.name);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + kind.code;
    }

    @Override
    public String toString() {
        return (isTemporary() ? "temporary " : "") + (isTopic() ? "topic " : "queue ") + name;
    }
}
