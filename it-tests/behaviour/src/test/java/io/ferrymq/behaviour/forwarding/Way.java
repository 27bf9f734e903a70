package io.ferrymq.behaviour.forwarding;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Waits;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.faults.CommandCode;
import io.ferrymq.faults.FaultyProxy;
import io.ferrymq.protocol.link.BrokerException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Two brokers, and a proxy in front of the one that does not have the bridge. Used by the test's thread. */
final class Way {
    /** Which of the two has the bridge. */
    enum Direction {
        PUSH,
        PULL
    }

    final Site source;
    final Site target;
    final Site near;
    final Site far;
    final FaultyProxy proxy;

    private final Direction direction;

    /** Starts both, with no bridge yet. */
    Way(Rig rig, Direction direction) throws IOException, BrokerException {
        this.direction = direction;
        source = new Site(rig).start();
        target = new Site(rig).start();
        near = direction == Direction.PUSH ? source : target;
        far = direction == Direction.PUSH ? target : source;
        proxy = rig.proxyTo(far.port());
    }

    /** Starts the near broker again, with these routes instead of any that it had. */
    Way bridge(String routes, String... lines) throws IOException, BrokerException {
        List<String> all = new ArrayList<>(List.of(lines));
        all.add("bridge.b.url = " + proxy.url());
        all.add("bridge.b." + (direction == Direction.PUSH ? "push" : "pull") + " = " + routes);
        near.without("bridge.").start(all.toArray(String[]::new));
        return this;
    }

    /** Sends one message, and keeps the link down from when the target has it, before the source knows that. */
    void strandAfterArrival(String text) {
        near.awaitRoutesUp();
        CompletableFuture<Void> cut = direction == Direction.PUSH
                ? proxy.cutBeforeReplyTo(CommandCode.APPEND)
                : proxy.cutBefore(CommandCode.SETTLE);
        strand(cut, text);
    }

    /** The same for a push, from before the target has it. */
    void strandBeforeArrival(String text) {
        near.awaitRoutesUp();
        strand(proxy.cutBefore(CommandCode.APPEND), text);
    }

    private void strand(CompletableFuture<Void> cut, String text) {
        CompletableFuture<Void> down = cut.thenRun(proxy::refuse);
        source.client().given(Rig.ORDERS, text);
        Waits.resultOf(down);
        Waits.eventually(() -> assertThat(source.inDoubt()).hasSize(1));
    }
}
