package io.ferrymq.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.server.json.Json;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.List;

/** A request that has passed the port's checks. A {@link Route.Handler} gets it with its body. Used by one thread at a time. */
public final class Request {
    private final HttpRequest head;
    private final QueryStringDecoder target;
    private final InetAddress address;
    private final Permissions permissions;
    private final Channel connection;
    private ByteBuffer body = ByteBuffer.allocate(0);

    Request(HttpRequest head, Channel connection, InetAddress address, Permissions permissions) {
        this.head = head;
        this.connection = connection;
        this.address = address;
        this.permissions = permissions;
        target = targetOf(head);
    }

    static QueryStringDecoder targetOf(HttpRequest head) {
        return QueryStringDecoder.builder().semicolonIsNormalChar(true).build(head.uri());
    }

    Request withBody(ByteBuffer whole) {
        body = whole;
        return this;
    }

    /** Returns the path as it was sent, with its escapes. */
    public String path() {
        return target.rawPath();
    }

    public boolean hasQuery() {
        return !target.rawQuery().isEmpty();
    }

    public Channel connection() {
        return connection;
    }

    public HttpHeaders headers() {
        return head.headers();
    }

    public InetAddress address() {
        return address;
    }

    public Permissions permissions() {
        return permissions;
    }

    /** Returns an empty string if the request has no such header. */
    public String header(String name) {
        return head.headers().get(name, "");
    }

    /** Returns a parameter of the query exactly as it was given, or an empty string. */
    public String parameter(String name) {
        try {
            return target.parameters().getOrDefault(name, List.of("")).get(0);
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest("The query has a % that is not followed by two hexadecimal digits.");
        }
    }

    public <T> T parameter(Setting<T> declaration) {
        try {
            return declaration.read(parameter(declaration.name()));
        } catch (SettingException e) {
            throw Refusal.badRequest(String.valueOf(e.getMessage()));
        }
    }

    /** Insists on JSON's media type, which a page of another site cannot send without the listener's consent. */
    public <T> T json(Class<T> type) {
        if (!HttpHeaderValues.APPLICATION_JSON.contentEqualsIgnoreCase(HttpUtil.getMimeType(head))) {
            throw new Refusal(HttpResponseStatus.UNSUPPORTED_MEDIA_TYPE, "The Content-Type must be application/json.");
        }
        try {
            T value = Json.read(UTF_8.decode(body.duplicate()).toString(), type);
            Completeness.check("value", value);
            return value;
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest(String.valueOf(e.getMessage()));
        }
    }
}
