package io.ferrymq.server.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.support.Text;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The body of a text message, in UTF-8, or of a bytes message. No method moves a buffer's position. */
public record Payload(BodyType type, ByteBuffer bytes) {
    /** The property that keeps a message's media type. With a hyphen, no bean could copy it and no selector name it. */
    public static final String CONTENT_TYPE = "content_type";

    private static final Pattern TEXT_TYPE = Pattern.compile(
            "text/|([^;]*[/+](json|xml|yaml)|application/(x-ndjson|x-yaml|javascript))\\s*(;|$)",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern CHARSET = Pattern.compile(";\\s*charset=\"?([^\";\\s]*)\"?", Pattern.CASE_INSENSITIVE);
    private static final ByteBuffer BYTE_ORDER_MARK = UTF_8.encode("\uFEFF").asReadOnlyBuffer();

    public static Payload ofBytes(ByteBuffer bytes) {
        return new Payload(BodyType.BYTES, bytes);
    }

    /** Is for a body whose sender has not said what it is: text if it is UTF-8, and otherwise bytes. */
    public static Payload guess(ByteBuffer bytes) {
        return isUtf8(bytes) ? new Payload(BodyType.TEXT, bytes) : ofBytes(bytes);
    }

    /** Throws {@link IllegalArgumentException} for a text that is not in its charset, or as {@link #charsetOf} does. */
    public static Payload declaredAs(String contentType, ByteBuffer bytes) {
        Charset charset = charsetOf(contentType);
        if (charset == null) {
            return ofBytes(bytes);
        }
        try {
            boolean fits = charset.equals(UTF_8) && isUtf8(bytes);
            ByteBuffer text = fits ? bytes : UTF_8.encode(charset.newDecoder().decode(bytes.duplicate()));
            return new Payload(BodyType.TEXT, withoutByteOrderMark(text));
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(
                    "The body is not text in " + charset + ", as the type " + Text.quote(contentType)
                            + " says. Name its charset, or send it as application/octet-stream.",
                    e);
        }
    }

    /**
     * Returns null unless the media type is one of text. A charset alone does not make it so, since some libraries give
     * one to every type. Throws {@link IllegalArgumentException} for a charset that is unknown.
     */
    public static @Nullable Charset charsetOf(String contentType) {
        if (!TEXT_TYPE.matcher(contentType.strip()).lookingAt()) {
            return null;
        }
        Matcher parameter = CHARSET.matcher(contentType);
        try {
            return parameter.find() ? Charset.forName(parameter.group(1)) : UTF_8;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "The charset " + Text.quote(parameter.group(1)) + " is unknown. Use UTF-8.", e);
        }
    }

    /** Returns the type to keep with a text, which is no longer in the charset that it came in. */
    public static String withoutCharset(String contentType) {
        return CHARSET.matcher(contentType).replaceAll("").strip();
    }

    public static boolean isUtf8(ByteBuffer bytes) {
        return ByteBufUtil.isText(Unpooled.wrappedBuffer(bytes), UTF_8);
    }

    private static ByteBuffer withoutByteOrderMark(ByteBuffer text) {
        int mark = BYTE_ORDER_MARK.remaining();
        boolean marked =
                text.remaining() >= mark && text.slice(text.position(), mark).equals(BYTE_ORDER_MARK);
        return marked ? text.slice(text.position() + mark, text.remaining() - mark) : text;
    }
}
