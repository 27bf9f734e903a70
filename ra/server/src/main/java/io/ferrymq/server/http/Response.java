package io.ferrymq.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.server.json.Json;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** A whole answer. Immutable. */
public final class Response {
    private static final int LEAST_COMPRESSED_BYTES = 32 * 1024;
    private static final String ENCODING = "Content-Encoding";

    /** A page may load only from this port, may not be framed, and cannot turn text into markup. */
    private static final Map<String, String> ALWAYS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'; trusted-types 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    /** Writes a body, and leaves the stream open. */
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    private final HttpResponseStatus status;
    private final Map<String, String> headers;
    private final byte[] body;

    private Response(HttpResponseStatus status, Map<String, String> headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    /** Keeps the array, which must not change afterwards. */
    public static Response of(String contentType, byte[] body) {
        return new Response(HttpResponseStatus.OK, Map.of("Content-Type", contentType), body);
    }

    /** Compresses a large body as it is written, if the client allows, so that it is never in memory at full size. */
    public static Response written(Request request, String contentType, Body source) {
        return of(contentType, new byte[0]).withBody(request, source);
    }

    public static Response json(Object value) {
        return of("application/json", Json.write(value).getBytes(UTF_8));
    }

    static Response error(HttpResponseStatus status, String why) {
        return of("text/plain; charset=utf-8", (why + "\n").getBytes(UTF_8)).withStatus(status);
    }

    public Response withStatus(HttpResponseStatus other) {
        return new Response(other, headers, body);
    }

    public Response with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Response(status, more, body);
    }

    /** Takes time, so it is not for an event loop. */
    Response compressedFor(Request request) {
        return body.length >= LEAST_COMPRESSED_BYTES && request.acceptsGzip() && !headers.containsKey(ENCODING)
                ? withBody(request, out -> out.write(body))
                : this;
    }

    private Response withBody(Request request, Body source) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = request.acceptsGzip() ? new QuickGzip(bytes) : bytes) {
            source.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Response whole = new Response(status, headers, bytes.toByteArray());
        return request.acceptsGzip() ? whole.with(ENCODING, "gzip") : whole;
    }

    FullHttpResponse toNetty() {
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
        ALWAYS.forEach(response.headers()::set);
        headers.forEach(response.headers()::set);
        HttpUtil.setContentLength(response, body.length);
        return response;
    }

    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, 8192);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
