package io.ferrymq.simulation.forwarding;

import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.simulation.machine.Machine;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** One of the two machines, and the requests that are on their way to it. */
final class Side {
    /** A call on this machine's broker. */
    interface Call<T> {
        T run() throws BrokerException;
    }

    final Machine machine;

    /** One for each connection, lost ones too, whose requests may still come. */
    private final List<Deque<Quietly.Call>> inbound = new ArrayList<>();

    private final Dice dice;

    Side(Dice dice, Trace trace) {
        this.dice = dice;
        machine = new Machine(dice, trace);
    }

    ForwardingLink connect() throws BrokerException {
        return call(() -> (ForwardingLink) machine.broker().connect(Credentials.NONE, () -> {}));
    }

    /** Checks that the broker had a reason, if it turns out to have stopped. */
    <T> T call(Call<T> call) throws BrokerException {
        try {
            return call.run();
        } catch (BrokerException e) {
            if (e.reason() == BrokerException.Reason.UNAVAILABLE
                    || e.reason() == BrokerException.Reason.OUTCOME_UNKNOWN) {
                machine.noteFailure(e);
            }
            throw e;
        }
    }

    void run(Quietly.Call call) throws BrokerException {
        call(() -> {
            call.run();
            return true;
        });
    }

    Deque<Quietly.Call> newConnection() {
        Deque<Quietly.Call> requests = new ArrayDeque<>();
        inbound.add(requests);
        return requests;
    }

    /** Lets one request of any connection arrive, and returns false if there is none. */
    boolean receive() {
        List<Deque<Quietly.Call>> busy =
                inbound.stream().filter(requests -> !requests.isEmpty()).toList();
        if (busy.isEmpty() || machine.isDown()) {
            return false;
        }
        Quietly.Call request = dice.pick(busy).remove();
        Quietly.run(() -> run(request));
        return true;
    }

    void restart() {
        inbound.clear();
        machine.endProcess();
        machine.start();
    }
}
