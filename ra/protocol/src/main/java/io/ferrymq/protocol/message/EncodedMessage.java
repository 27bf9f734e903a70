package io.ferrymq.protocol.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * A message as its producer encoded it. These bytes are what is logged and what every subscriber reads, so nobody
 * changes them; each section is decoded when it is asked for.
 *
 * <pre>
 * | body type: 1 | labels at: 4 | properties at: 4 | body at: 4 | group: 4 | envelope | labels | properties | body |
 * </pre>
 *
 * A large body stays where its producer wrote it, or where it arrived, apart from the other sections.
 */
public final class EncodedMessage {
    /** The broker reads headers and properties to select, and must be able to do so quickly. */
    public static final int MAX_HEADER_BYTES = 1 << 20;

    public static final int NO_GROUP = 0;

    /** In the byte of the body type. */
    private static final int SEEN_MARK = 0x40;

    /** Likewise. It spares the broker a look at the properties of the messages that have no key. */
    private static final int NEW_KEY_MARK = 0x20;

    private static final int LABELS_AT = 1;
    private static final int PROPERTIES_AT = 5;
    private static final int BODY_AT = 9;
    private static final int GROUP = 13;
    private static final int ENVELOPE = 17;

    /** Anything shorter is quicker to copy than to refer to. */
    private static final int LEAST_APART_BYTES = 16 * 1024;

    /** Every section, but for a body that lies apart. */
    private final byte[] bytes;

    private final @Nullable ByteBuffer bodyApart;

    private EncodedMessage(byte[] bytes, @Nullable ByteBuffer bodyApart) {
        this.bytes = bytes;
        this.bodyApart = bodyApart;
    }

    /** Takes over bytes that came from {@link #bytes()}. */
    public static EncodedMessage wrap(byte[] bytes) {
        return new EncodedMessage(bytes, null);
    }

    /** Like {@link #wrap}, for what remains in a buffer whose array nobody will change. */
    public static EncodedMessage sharing(ByteBuffer lasting) {
        ByteBuffer whole = lasting.slice();
        int bodyAt = whole.limit() < ENVELOPE ? 0 : whole.getInt(BODY_AT);
        boolean apart = bodyAt >= ENVELOPE
                && bodyAt <= whole.limit()
                && isWorthKeepingApart(whole.slice(bodyAt, whole.limit() - bodyAt));
        byte[] bytes = new byte[apart ? bodyAt : whole.limit()];
        whole.get(bytes);
        return new EncodedMessage(bytes, apart ? whole.slice() : null);
    }

    /** Like {@link #encode}, for a body whose array nobody will change, and that therefore need not be copied. */
    public static EncodedMessage encodeSharing(
            Envelope envelope,
            Labels labels,
            Map<String, ? extends @Nullable Object> properties,
            BodyType bodyType,
            ByteBuffer lastingBody) {
        boolean apart = isWorthKeepingApart(lastingBody);
        EncodedMessage encoded =
                encode(envelope, labels, properties, bodyType, apart ? ByteBuffer.allocate(0) : lastingBody);
        return apart ? new EncodedMessage(encoded.bytes, lastingBody.slice()) : encoded;
    }

    /** Encodes a message. The body is copied, and its position is left as it is. */
    public static EncodedMessage encode(
            Envelope envelope,
            Labels labels,
            Map<String, ? extends @Nullable Object> properties,
            BodyType bodyType,
            ByteBuffer body) {
        ByteWriter sections = new ByteWriter(160);
        envelope.write(sections);
        int labelsAt = ENVELOPE + sections.size();
        labels.write(sections);
        int propertiesAt = ENVELOPE + sections.size();
        boolean newKey = IdempotencyKey.isNewIn(properties);
        Values.writeMap(sections, newKey ? markedAsUsed(properties) : properties);
        int bodyAt = ENVELOPE + sections.size();

        ByteBuffer out = ByteBuffer.allocate(Math.addExact(bodyAt, body.remaining()));
        out.put((byte) (bodyType.code | (newKey ? NEW_KEY_MARK : 0)))
                .putInt(labelsAt)
                .putInt(propertiesAt)
                .putInt(bodyAt)
                .putInt(groupOf(properties));
        out.put(sections.view()).put(body.duplicate());
        return wrap(out.array());
    }

    /** Returns this message, or throws {@link IllegalArgumentException} if a broker should not take it in. */
    public EncodedMessage checkForm() {
        if (bytes.length >= ENVELOPE && hasOversizedHeaders()) {
            throw new IllegalArgumentException("Headers of " + headerBytes() + " bytes");
        }
        return checkSections();
    }

    /** Returns this message, or throws {@link IllegalArgumentException} if anything but its body is malformed. */
    public EncodedMessage checkSections() {
        try {
            int priority = envelope().priority();
            if (!Envelope.isPriority(priority)) {
                throw new IllegalArgumentException("A priority of " + priority);
            }
            bodyType();
            labels();
            for (Object value : properties().values()) {
                if (value instanceof Character || value instanceof byte[]) {
                    throw new IllegalArgumentException("A property of a type that only a body may hold");
                }
            }
            body();
            return this;
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("A malformed message: " + e, e);
        }
    }

    /** Returns the bytes in one array, which the caller must not change. It is a copy unless they are in one piece. */
    public byte[] bytes() {
        return bodyApart == null
                ? bytes
                : ByteBuffer.allocate(size()).put(bytes).put(body()).array();
    }

    public boolean isInOnePiece() {
        return bodyApart == null;
    }

    /** Returns views of the bytes, in their order, which the caller must not change. */
    public List<ByteBuffer> pieces() {
        return bodyApart == null ? List.of(ByteBuffer.wrap(bytes)) : List.of(ByteBuffer.wrap(bytes), body());
    }

    /** Writes the size and the bytes. */
    public ByteWriter write(ByteWriter out) {
        out.putInt(size()).putLasting(bytes, 0, bytes.length);
        return bodyApart == null ? out : out.putLasting(bodyApart.array(), bodyApart.arrayOffset(), bodyApart.limit());
    }

    public int size() {
        return bytes.length + (bodyApart == null ? 0 : bodyApart.limit());
    }

    /** Returns the size of all but the body. */
    public int headerBytes() {
        return offset(BODY_AT);
    }

    public boolean hasOversizedHeaders() {
        return headerBytes() > MAX_HEADER_BYTES;
    }

    /** Returns a hash of {@code JMSXGroupID}, or {@link #NO_GROUP}. Two groups with one hash merely take turns. */
    public int group() {
        return ByteBuffer.wrap(bytes).getInt(GROUP);
    }

    public Envelope envelope() {
        return Envelope.read(section(ENVELOPE, offset(LABELS_AT)));
    }

    public Labels labels() {
        return Labels.read(section(offset(LABELS_AT), offset(PROPERTIES_AT)));
    }

    /** Returns a new map, which the caller may change. */
    public Map<String, @Nullable Object> properties() {
        return Values.readMap(section(offset(PROPERTIES_AT), offset(BODY_AT)));
    }

    public BodyType bodyType() {
        return BodyType.of((byte) (bytes[0] & ~(SEEN_MARK | NEW_KEY_MARK)));
    }

    /** Tells whether the broker is to check its {@link IdempotencyKey} when it is sent. */
    public boolean hasNewKey() {
        return (bytes[0] & NEW_KEY_MARK) != 0;
    }

    /** Returns a copy for another backlog, which says that a consumer may have seen it in this one. */
    public EncodedMessage markedAsSeen() {
        byte[] copy = bytes.clone();
        copy[0] |= SEEN_MARK;
        return new EncodedMessage(copy, bodyApart);
    }

    /**
     * Returns a copy for another broker, in another envelope. Of its marks, it keeps only that it may have been seen.
     *
     * @param seen whether a consumer may have seen it in its present backlog
     */
    public EncodedMessage readdressed(Envelope envelope, boolean seen) {
        ByteWriter section = new ByteWriter(96);
        envelope.write(section);
        int labelsAt = offset(LABELS_AT);
        int growth = ENVELOPE + section.size() - labelsAt;
        ByteBuffer out = ByteBuffer.allocate(bytes.length + growth);
        out.put((byte) (bodyType().code | (seen ? SEEN_MARK : bytes[0] & SEEN_MARK)))
                .putInt(labelsAt + growth)
                .putInt(offset(PROPERTIES_AT) + growth)
                .putInt(offset(BODY_AT) + growth)
                .putInt(group());
        out.put(section.view()).put(section(labelsAt, bytes.length));
        return new EncodedMessage(out.array(), bodyApart);
    }

    /** Returns its {@code JMSXDeliveryCount}, given the count in its present backlog. */
    public int deliveryCount(int countInBacklog) {
        return (bytes[0] & SEEN_MARK) == 0 ? countInBacklog : Math.max(countInBacklog, 2);
    }

    /** Adds the labels, properties and body, which no bridge between Ferry brokers changes. */
    public void addContentTo(Checksum checksum) {
        checksum.update(section(offset(LABELS_AT), offset(BODY_AT)));
        checksum.update(body());
    }

    /** Returns a view of the body, whose bytes the caller must not change. */
    public ByteBuffer body() {
        return (bodyApart == null ? section(offset(BODY_AT), bytes.length) : bodyApart).slice();
    }

    /** It must nearly fill its array, since a message counts against the memory budget by its size. */
    @SuppressWarnings("ByteBufferBackingArray") // The whole array is meant.
    private static boolean isWorthKeepingApart(ByteBuffer body) {
        return body.remaining() >= LEAST_APART_BYTES && body.array().length - body.remaining() <= body.remaining() / 16;
    }

    private static Map<String, @Nullable Object> markedAsUsed(Map<String, ? extends @Nullable Object> properties) {
        Map<String, @Nullable Object> marked = new LinkedHashMap<>(properties);
        IdempotencyKey.markUsed(marked);
        return marked;
    }

    private static int groupOf(Map<String, ? extends @Nullable Object> properties) {
        Object id = properties.get("JMSXGroupID");
        if (id == null) {
            return NO_GROUP;
        }
        CRC32C checksum = new CRC32C();
        checksum.update(id.toString().getBytes(UTF_8));
        int hash = (int) checksum.getValue();
        return hash == NO_GROUP ? 1 : hash;
    }

    private int offset(int field) {
        return ByteBuffer.wrap(bytes).getInt(field);
    }

    private ByteBuffer section(int from, int to) {
        return ByteBuffer.wrap(bytes, from, to - from);
    }
}
