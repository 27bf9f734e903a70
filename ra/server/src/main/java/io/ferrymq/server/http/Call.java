package io.ferrymq.server.http;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/** A request between its head and the end of its body. Owned by its connection's event loop. */
sealed interface Call {
    /** Takes a piece of the body, and returns what the call is now. */
    Call with(ByteBuf content);

    /** Returns how much of the body it has kept. */
    int bodyBytes();

    CompletableFuture<Response> answer();

    static void checkLength(Route route, long bytes) {
        if (bytes > route.mostBodyBytes()) {
            throw new Refusal(
                    HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
                    "The body of this request may have " + route.mostBodyBytes() + " bytes at most.");
        }
    }

    /** Gathers the body. Memory follows what has arrived, and not what the client has announced. */
    final class Admitted implements Call {
        private final Route route;
        private final Route.Responder responder;
        private final long expectedBytes;
        private byte[] body = {};
        private int size;

        Admitted(Route route, Route.Responder responder, long expectedBytes) {
            this.route = route;
            this.responder = responder;
            this.expectedBytes = expectedBytes;
        }

        @Override
        public Call with(ByteBuf content) {
            int bytes = content.readableBytes();
            long needed = (long) size + bytes;
            try {
                checkLength(route, needed);
                if (needed > body.length) {
                    body = Arrays.copyOf(body, (int) Math.max(needed, Math.min(2L * body.length, expectedBytes)));
                }
            } catch (Refusal | OutOfMemoryError tooLong) {
                return new Refused(Refusal.responseTo(tooLong));
            }
            content.readBytes(body, size, bytes);
            size += bytes;
            return this;
        }

        @Override
        public int bodyBytes() {
            return size;
        }

        @Override
        public CompletableFuture<Response> answer() {
            return responder.answer(ByteBuffer.wrap(body, 0, size)).exceptionally(Refusal::responseTo);
        }
    }

    /** Drops the body. Closing on a client that is still sending would reset the connection, and lose the answer. */
    record Refused(Response response) implements Call {
        @Override
        public Call with(ByteBuf content) {
            return this;
        }

        @Override
        public int bodyBytes() {
            return 0;
        }

        @Override
        public CompletableFuture<Response> answer() {
            return CompletableFuture.completedFuture(response);
        }
    }
}
