package io.ferrymq.simulation.load;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.ServedLink;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.simulation.model.Letter;
import io.ferrymq.simulation.model.Model;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A client's link, and its requests that are in flight. A remote one numbers them, and finds out what became of them when
 * it connects again.
 */
final class Connection {
    /** A call on the broker. */
    interface Call {
        Confirmation on(Link link) throws BrokerException;
    }

    /** What a call does to the model. */
    interface Effect {
        void apply(Operation operation);
    }

    /**
     * @param number zero unless the broker tracks its outcome
     * @param operation null if it never reached the broker
     * @param resend the letter to send again if the request turns out to have had no effect
     */
    private record Request(
            long number,
            @Nullable Operation operation,
            Confirmation confirmation,
            @Nullable Letter resend) {}

    final long number;
    final boolean remote;

    private final World world;
    private final Deque<Request> inFlight = new ArrayDeque<>();
    private @Nullable ServedLink served;
    private @Nullable Link link;
    private long lastRequest;

    Connection(World world, long number, boolean remote) {
        this.world = world;
        this.number = number;
        this.remote = remote;
    }

    Link link() {
        return requireNonNull(link);
    }

    boolean hasRequestsInFlight() {
        return !inFlight.isEmpty();
    }

    /**
     * Connects, and settles what was in flight.
     *
     * @param takeOver what it does to the model if the broker still has the earlier connection
     */
    void connect(Effect takeOver) throws BrokerException {
        Broker broker = world.machine().broker();
        if (!remote) {
            inFlight.clear();
            link = broker.connect(Credentials.NONE, () -> {});
            return;
        }
        call(() -> served = broker.serve(Permissions.OPEN, new UUID(1, number), "simulated"), takeOver);
        link = requireNonNull(served).link();
        List<Request> unanswered = List.copyOf(inFlight);
        inFlight.clear();
        List<Letter> resends = new ArrayList<>();
        for (Request request : unanswered) {
            if (request.number() != 0 && !wasApplied(request) && request.resend() != null) {
                resends.add(request.resend());
            }
        }
        for (Letter letter : resends) {
            world.trace().note(Event.REQUEST_RETRIED, letter);
            send(letter);
        }
    }

    /** Makes a call that has done its own waiting, or needs none. */
    Operation call(Quietly.Call call, Effect effect) throws BrokerException {
        Model.Call finished = () -> {
            call.run();
            return Confirmation.DONE;
        };
        return world.model().perform(finished, effect::apply).operation();
    }

    /** Makes a call whose confirmation is waited for later. */
    void submit(Call call, Effect effect) throws BrokerException {
        inFlight.add(perform(0, link(), call, effect, null));
    }

    /** Like {@link #submit}, for a call whose outcome a remote client can find out. Returns false if there is no room. */
    boolean submitTracked(Call call, Effect effect, @Nullable Letter resend) throws BrokerException {
        long request = remote ? ++lastRequest : 0;
        try {
            inFlight.add(perform(request, tracking(request), call, effect, resend));
            return true;
        } catch (BrokerException e) {
            checkRefusedForRoom(e);
            return false;
        }
    }

    void send(Letter letter) throws BrokerException {
        Effect effect = operation -> world.model().send(letter, operation);
        if (letter.isPersistent()) {
            submitTracked(to -> to.send(letter.message()), effect, letter);
            return;
        }
        try {
            // Its confirmation waits for nothing.
            world.model().confirm(call(() -> link().send(letter.message()), effect));
        } catch (BrokerException e) {
            checkRefusedForRoom(e);
        }
    }

    /** Sends a message that the network holds up, and returns its arrival, for after the client has connected again. */
    Runnable sendLate(Letter letter) {
        Link old = tracking(++lastRequest);
        inFlight.add(new Request(lastRequest, null, Confirmation.DONE, letter));
        return () -> {
            try {
                old.send(letter.message());
            } catch (BrokerException e) {
                world.trace().note(Event.LATE_REQUEST_REFUSED, letter);
                return;
            }
            throw Invariant.OUTCOMES_ARE_KNOWN.broken(letter + " was taken from a connection that had ended", null);
        };
    }

    void awaitOldest() throws BrokerException {
        Request request = inFlight.element();
        world.machine().threads.await(request.confirmation());
        inFlight.remove();
        if (request.operation() != null) {
            world.trace().note(Event.CONFIRMED, number);
            world.model().confirm(request.operation());
        }
    }

    void awaitAll() throws BrokerException {
        while (hasRequestsInFlight()) {
            awaitOldest();
        }
    }

    void close(Effect effect) throws BrokerException {
        call(link()::close, effect);
    }

    void sayGoodbye() throws BrokerException {
        if (served != null) {
            served.sayGoodbye();
        }
    }

    /** Throws the exception on, unless it is a refusal that a full disk justifies. */
    void checkRefusedForRoom(BrokerException e) throws BrokerException {
        if (e.reason() != BrokerException.Reason.LIMIT) {
            throw e;
        }
        world.trace().note(Event.REFUSED_FOR_ROOM, number);
        Invariant.A_FULL_DISK_ONLY_REFUSES_PRODUCERS.check(
                world.machine().space.isLimited(), () -> "a message is refused, though there is room");
    }

    private Link tracking(long request) {
        if (served == null) {
            return link();
        }
        long heardThrough = inFlight.stream()
                        .mapToLong(Request::number)
                        .filter(unheard -> unheard != 0)
                        .findFirst()
                        .orElse(request)
                - 1;
        return served.tracking(request, heardThrough);
    }

    private Request perform(long request, Link to, Call call, Effect effect, @Nullable Letter resend)
            throws BrokerException {
        Operation operation = world.model().begin();
        Confirmation confirmation;
        try {
            confirmation = call.on(to);
        } catch (BrokerException e) {
            if (world.model().hasLogged(operation)) {
                Invariant.OUTCOMES_ARE_KNOWN.check(
                        e.reason() == BrokerException.Reason.OUTCOME_UNKNOWN,
                        () -> "a request was logged, and its client is told " + e.reason());
                effect.apply(operation);
            }
            throw e;
        }
        effect.apply(operation);
        if (request != 0) {
            // Its outcome is logged, whatever else it does.
            operation.ifLost(() -> {});
        }
        return new Request(request, operation, confirmation, resend);
    }

    private boolean wasApplied(Request request) {
        Operation operation = request.operation();
        boolean applied = requireNonNull(served).applied().contains(request.number());
        Invariant.OUTCOMES_ARE_KNOWN.check(
                applied == (operation != null && !operation.isLost()),
                () -> "connection " + number + " is told that request " + request.number() + " was "
                        + (applied ? "applied" : "not applied"));
        if (operation != null && applied) {
            world.trace().note(Event.LOST_REPLY_FOUND_OUT, number, request.number());
            world.model().confirm(operation);
        }
        return applied;
    }
}
