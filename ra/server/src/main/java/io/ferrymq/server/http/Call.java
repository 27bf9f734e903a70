package io.ferrymq.server.http;

import io.ferrymq.broker.access.Permissions;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;

/** A request between its head and the end of its body. Owned by its connection's event loop. */
sealed interface Call {
    /** Takes a piece of the body, and returns what the call is now. */
    Call with(ByteBuf content);

    CompletableFuture<Response> answer(Dispatcher dispatcher);

    static void checkLength(Route route, long bytes) {
        if (bytes > route.mostBodyBytes()) {
            throw new Refusal(
                    HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
                    "The body of this request may have " + route.mostBodyBytes() + " bytes at most.");
        }
    }

    /** Gathers the body. */
    final class Admitted implements Call {
        private final Route route;
        private final HttpRequest head;
        private final InetAddress address;
        private final Permissions permissions;
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();

        Admitted(Route route, HttpRequest head, InetAddress address, Permissions permissions) {
            this.route = route;
            this.head = head;
            this.address = address;
            this.permissions = permissions;
        }

        @Override
        public Call with(ByteBuf content) {
            try {
                checkLength(route, (long) body.size() + content.readableBytes());
            } catch (Refusal tooLong) {
                return new Refused(Refusal.responseTo(tooLong));
            }
            body.writeBytes(ByteBufUtil.getBytes(content));
            return this;
        }

        @Override
        public CompletableFuture<Response> answer(Dispatcher dispatcher) {
            return dispatcher.answer(route, new Request(head, address, permissions, body.toByteArray()));
        }
    }

    /** Drops the body. Closing on a client that is still sending would reset the connection, and lose the answer. */
    record Refused(Response response) implements Call {
        @Override
        public Call with(ByteBuf content) {
            return this;
        }

        @Override
        public CompletableFuture<Response> answer(Dispatcher dispatcher) {
            return CompletableFuture.completedFuture(response);
        }
    }
}
