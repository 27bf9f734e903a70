package io.ferrymq.server.posting;

import static io.netty.handler.codec.http.HttpResponseStatus.UNSUPPORTED_MEDIA_TYPE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.IdempotencyKey;
import io.ferrymq.protocol.message.TraceContext;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.gateway.Draft;
import io.ferrymq.server.gateway.Payload;
import io.ferrymq.server.http.Refusal;
import io.netty.handler.codec.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The message that one request describes. Anything wrong is a {@link Refusal}. Used by one thread at a time. */
final class Post {
    private static final String OWN_PREFIX = "Ferry-";
    private static final String FORM_TYPE = "application/x-www-form-urlencoded";
    private static final long MOST_MILLIS = TimeUnit.DAYS.toMillis(365_000);

    /** A string of RFC 8941. */
    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"\\\\]|\\\\[\"\\\\])*+)\"");

    private static final Map<String, BiConsumer<Post, String>> HEADERS = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
        read(Setting.flag("Ferry-Persistent", true), Draft::persistent);
        read(Setting.number("Ferry-Priority", Draft.DEFAULT_PRIORITY, 0, Envelope.HIGHEST_PRIORITY), Draft::priority);
        read(Setting.millis("Ferry-Time-To-Live", 0, 0, MOST_MILLIS), Draft::timeToLive);
        read(Setting.millis("Ferry-Delay", 0, 0, MOST_MILLIS), Draft::delay);
        readText("Ferry-Correlation-Id", Draft::correlationId);
        readText("Ferry-Type", Draft::type);
        readText("Ferry-Group", (draft, group) -> draft.property("JMSXGroupID", group));
        readText("Ferry-Properties", Post::properties);
        HEADERS.put("Ferry-Reply-To", (post, path) -> post.draft.replyTo(Paths.destination("Ferry-Reply-To", path)));
        HEADERS.put("Idempotency-Key", Post::key);
        HEADERS.put("Content-Type", Post::contentType);
        HEADERS.put("Content-Encoding", (post, coding) -> checkCoding(coding));
    }

    private final Draft draft;

    /** Empty if the sender has not said what the body is. */
    private String contentType = "";

    Post(Address destination, HttpHeaders headers) {
        draft = new Draft(destination);
        for (Map.Entry<String, String> header : headers) {
            String name = header.getKey();
            BiConsumer<Post, String> reader = HEADERS.get(name);
            if (reader == null) {
                checkForeign(name);
            } else if (headers.getAll(name).size() > 1) {
                throw Refusal.badRequest("The header " + name + " may come only once.");
            } else {
                reader.accept(this, header.getValue());
            }
        }
        for (String name : TraceContext.PROPERTIES) {
            if (headers.contains(name)) {
                draft.property(name, textOf(String.join(",", headers.getAll(name))));
            }
        }
    }

    EncodedMessage with(ByteBuffer body) {
        try {
            return draft.encode(contentType.isEmpty() ? Payload.guess(body) : Payload.declaredAs(contentType, body));
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest(String.valueOf(e.getMessage()));
        }
    }

    /** The standard's draft has the key in quotes, and most clients send it bare. */
    private void key(String value) {
        String key = textOf(value);
        if (key.startsWith("\"")) {
            Matcher quoted = QUOTED.matcher(key);
            key = quoted.matches() ? quoted.group(1).replaceAll("\\\\(.)", "$1") : "";
        }
        if (!IdempotencyKey.isSound(key)) {
            throw Refusal.badRequest("Idempotency-Key is " + Text.quote(value) + ". It must have from 1 to "
                    + IdempotencyKey.MOST_CHARACTERS + " characters, bare or in double quotes.");
        }
        draft.property(IdempotencyKey.PROPERTY, key);
    }

    /** Curl and others give a form's type to whatever they are not told the type of. */
    private void contentType(String type) {
        if (type.isEmpty() || type.regionMatches(true, 0, FORM_TYPE, 0, FORM_TYPE.length())) {
            return;
        }
        try {
            boolean text = Payload.charsetOf(type) != null;
            draft.property(Payload.CONTENT_TYPE, text ? Payload.withoutCharset(type) : type);
            contentType = type;
        } catch (IllegalArgumentException e) {
            throw new Refusal(UNSUPPORTED_MEDIA_TYPE, String.valueOf(e.getMessage()));
        }
    }

    private static void properties(Draft draft, String json) {
        try {
            JsonProperties.read(json, draft);
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest("Ferry-Properties is wrong. " + e.getMessage());
        }
    }

    private static void checkCoding(String coding) {
        if (!coding.isEmpty() && !coding.equalsIgnoreCase("identity")) {
            throw new Refusal(
                    UNSUPPORTED_MEDIA_TYPE,
                    "The Content-Encoding " + Text.quote(coding) + " is not supported. Unpack the body, or leave that"
                            + " header out and send it as application/octet-stream.");
        }
    }

    /** A misspelt header must not pass in silence. */
    private static void checkForeign(String name) {
        if (isOwn(name)) {
            List<String> own = HEADERS.keySet().stream().filter(Post::isOwn).toList();
            throw Refusal.badRequest(
                    "There is no header " + Text.quote(name) + ". Ferry's are " + String.join(", ", own) + ".");
        }
    }

    private static boolean isOwn(String name) {
        return name.regionMatches(true, 0, OWN_PREFIX, 0, OWN_PREFIX.length());
    }

    private static <T> void read(Setting<T> header, BiConsumer<Draft, T> setter) {
        HEADERS.put(header.name(), (post, text) -> {
            try {
                setter.accept(post.draft, header.read(text));
            } catch (SettingException e) {
                throw Refusal.badRequest(String.valueOf(e.getMessage()));
            }
        });
    }

    private static void readText(String header, BiConsumer<Draft, String> setter) {
        HEADERS.put(header, (post, value) -> {
            if (!value.isEmpty()) {
                setter.accept(post.draft, textOf(value));
            }
        });
    }

    /** A header's value is bytes. Curl sends text in UTF-8, and Python and browsers in ISO 8859-1. */
    private static String textOf(String value) {
        byte[] bytes = value.getBytes(ISO_8859_1);
        return Payload.isUtf8(ByteBuffer.wrap(bytes)) ? new String(bytes, UTF_8) : value;
    }
}
