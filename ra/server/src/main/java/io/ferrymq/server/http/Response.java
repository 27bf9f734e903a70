package io.ferrymq.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.server.json.Json;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.stream.ChunkedNioStream;
import io.netty.util.AsciiString;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * A whole answer. A large body is kept in gzip, and for a client that wants it plain is unpacked only as fast as that
 * reads, so a slow reader holds little memory. Immutable.
 */
public final class Response {
    private static final int LEAST_PACKED_BYTES = 32 * 1024;
    private static final String ENCODING = "Content-Encoding";

    /** A page may load only from this port, may not be framed, and cannot turn text into markup. */
    private static final HttpHeaders ALWAYS = new DefaultHttpHeaders()
            .set(
                    "Content-Security-Policy",
                    AsciiString.of(
                            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                                    + " require-trusted-types-for 'script'; trusted-types 'none'"))
            .set("X-Content-Type-Options", "nosniff")
            .set("Cross-Origin-Resource-Policy", "same-origin")
            .set("Referrer-Policy", "same-origin")
            .set("Cache-Control", "no-store");

    /** The refusals after which the same request may succeed. */
    private static final Set<HttpResponseStatus> PASSING = Set.of(
            HttpResponseStatus.TOO_MANY_REQUESTS,
            HttpResponseStatus.SERVICE_UNAVAILABLE,
            HttpResponseStatus.INSUFFICIENT_STORAGE);

    /** As in RFC 9457, where a problem without a type means what its status does. */
    private record Problem(String title, int status, String detail) {}

    /** Writes a body, and leaves the stream open. */
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    private final HttpResponseStatus status;
    private final Map<String, String> headers;
    private final byte[] body;
    private final boolean packed;

    private Response(HttpResponseStatus status, Map<String, String> headers, byte[] body, boolean packed) {
        this.status = status;
        this.headers = headers;
        this.body = body;
        this.packed = packed;
    }

    /** May keep the array, which must not change afterwards. */
    public static Response of(String contentType, byte[] body) {
        return body.length < LEAST_PACKED_BYTES
                ? new Response(HttpResponseStatus.OK, Map.of("Content-Type", contentType), body, false)
                : written(contentType, out -> out.write(body));
    }

    /** Is for a body that should never be in memory at its full size. */
    public static Response written(String contentType, Body source) {
        return new Response(HttpResponseStatus.OK, Map.of("Content-Type", contentType), Gzip.pack(source), true);
    }

    public static Response json(Object value) {
        return of("application/json", Json.write(value).getBytes(UTF_8));
    }

    static Response error(HttpResponseStatus status, String why) {
        Problem problem = new Problem(status.reasonPhrase(), status.code(), why);
        Response response = of("application/problem+json", (Json.write(problem) + "\n").getBytes(UTF_8))
                .withStatus(status);
        return PASSING.contains(status) ? response.with("Retry-After", "5") : response;
    }

    public Response withStatus(HttpResponseStatus other) {
        return new Response(other, headers, body, packed);
    }

    public Response with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Response(status, more, body, packed);
    }

    Response encodedFor(Request request) {
        return packed && request.header("Accept-Encoding").contains("gzip") ? with(ENCODING, "gzip") : this;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If one part fails, so does the last.
    ChannelFuture writeTo(Channel channel) {
        boolean unpack = packed && !headers.containsKey(ENCODING);
        HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, status, ALWAYS.copy());
        headers.forEach(head.headers()::set);
        HttpUtil.setContentLength(head, unpack ? Gzip.unpackedLength(body) : body.length);
        channel.write(head);
        if (unpack) {
            // ChunkedStream would ask what is available, and so send a byte at a time.
            channel.write(new ChunkedNioStream(Channels.newChannel(Gzip.unpack(body)), LEAST_PACKED_BYTES));
        } else {
            channel.write(Unpooled.wrappedBuffer(body));
        }
        return channel.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT);
    }
}
