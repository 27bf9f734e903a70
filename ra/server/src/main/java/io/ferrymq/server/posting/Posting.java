package io.ferrymq.server.posting;

import static io.netty.handler.codec.http.HttpResponseStatus.CREATED;
import static io.netty.handler.codec.http.HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.Confirmer;
import io.ferrymq.broker.Sender;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.server.http.Lobby;
import io.ferrymq.server.http.Refusal;
import io.ferrymq.server.http.Request;
import io.ferrymq.server.http.Response;
import io.ferrymq.server.http.Route;
import io.ferrymq.server.port.Commons;
import io.netty.channel.Channel;
import io.netty.util.AttributeKey;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;

/**
 * The routes that send. One thread, the postman, hands all messages to the broker, and then waits for the disk once for
 * all of them. It is neither an event loop nor one of the port's workers, so that a slow disk leaves {@code /health}
 * free to say so, and a long scrape holds up no sender. The postman owns the {@link Confirmer}.
 */
public final class Posting {
    private static final AttributeKey<Confirmer.Caller> CALLER = AttributeKey.valueOf("caller");

    private record Receipt(String messageId, boolean duplicate) {}

    private final Commons commons;
    private final Sender sender;
    private final ScheduledExecutorService postman;
    private final Confirmer confirmer;

    /** The executor has one thread. */
    public Posting(Commons commons, ScheduledExecutorService postman) {
        this.commons = commons;
        this.postman = postman;
        sender = commons.broker.sender();
        confirmer = new Confirmer(postman, commons.syncing);
    }

    public List<Route> routes() {
        int mostBytes = sender.sizeLimit().maxMessageBytes();
        return List.of(
                new Route("POST", Paths::isOfMessages, true, mostBytes, (head, workers) -> accept(head)),
                Route.getByAnyone("/openapi.json"::equals, request -> description()));
    }

    private Route.Responder accept(Request head) throws BrokerException {
        Address destination = Paths.destinationOfMessages(head.path());
        Permissions permissions = head.permissions();
        permissions.check(Right.SEND, destination);
        if (head.hasQuery()) {
            throw Refusal.badRequest("A post takes no query. Its options are headers, such as Ferry-Priority.");
        }
        Post post = new Post(destination, head.headers());
        Confirmer.Caller caller = callerOf(head.connection());
        return body -> CompletableFuture.completedFuture(body)
                .thenComposeAsync(whole -> send(permissions, post.with(whole), caller), postman);
    }

    /** From its first post on, a connection is one of the broker's, and leaves its place to the console and probes. */
    private Confirmer.Caller callerOf(Channel connection) {
        Confirmer.Caller caller = connection.attr(CALLER).get();
        if (caller == null) {
            try {
                commons.admit(connection);
            } catch (BrokerException e) {
                throw new Refusal(SERVICE_UNAVAILABLE, "Try again later: " + e.getMessage() + ".");
            }
            Lobby.leave(connection);
            caller = confirmer.new Caller();
            connection.attr(CALLER).set(caller);
        }
        return caller;
    }

    @SuppressWarnings("ReferenceEquality") // Only that very object is known to need no waiting.
    private CompletableFuture<Response> send(Permissions permissions, EncodedMessage message, Confirmer.Caller caller) {
        checkSize(message);
        CompletableFuture<Response> answer = new CompletableFuture<>();
        try {
            Sender.Sent sent = sender.send(permissions, message);
            Response receipt = Response.json(new Receipt("ID:" + sent.id(), sent.duplicate()))
                    .withStatus(CREATED);
            if (sent.confirmation() == Confirmation.DONE) {
                return CompletableFuture.completedFuture(receipt);
            }
            caller.add(sent.confirmation(), failure -> {
                if (failure == null) {
                    answer.complete(receipt);
                } else {
                    answer.completeExceptionally(failure);
                }
            });
        } catch (BrokerException e) {
            answer.completeExceptionally(e);
        }
        return answer;
    }

    /** The broker's own refusal would be taken for one that passes. */
    private void checkSize(EncodedMessage message) {
        try {
            sender.sizeLimit().check(message);
        } catch (BrokerException e) {
            throw new Refusal(REQUEST_ENTITY_TOO_LARGE, String.valueOf(e.getMessage()));
        }
    }

    private static Response description() {
        try (InputStream document = requireNonNull(Posting.class.getResourceAsStream("openapi.json"))) {
            return Response.of("application/json", document.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
