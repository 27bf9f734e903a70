package io.ferrymq.server.stomp;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.server.port.FragmentBudget;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.timeout.IdleStateEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How long the gateway waits for a client, under a clock that the test moves. */
class PatienceTest {
    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final FragmentBudget budget = new FragmentBudget(1);
    private final List<String> complaints = new ArrayList<>();

    @BeforeEach
    void connect() {
        channel.freezeTime();
        channel.pipeline().addLast(new ChannelInboundHandlerAdapter() {
            @Override
            public void userEventTriggered(ChannelHandlerContext context, Object event) {
                if (event instanceof IdleStateEvent) {
                    complaints.add("silent");
                }
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                complaints.add(String.valueOf(cause.getMessage()));
            }
        });
    }

    @Test
    void aLargeFrameMayTrickleInOnlyWhileNobodyWaitsForItsMemory() {
        Valve valve = new Valve(channel, budget);
        channel.pipeline().addFirst(valve);
        valve.admit();
        arrive(100_000);
        arrive(1);
        pass(20);
        assertThat(budget.new Share(() -> {}).mayGrow()).isFalse();
        arrive(64 * 1024);
        pass(20);
        assertThat(complaints).isEmpty();

        arrive(2);
        pass(20);

        assertThat(complaints).singleElement().asString().contains("Only 2 more bytes", "others wait");
    }

    @Test
    void aBeatThatCameWhileTheLoopWasHeldUpCounts() {
        channel.pipeline().addFirst(new HeartBeats(0, 1000).newTimer());
        // It is read just after the timer has run.
        var unused = channel.eventLoop().schedule(() -> arrive(1), 3, SECONDS);

        pass(5);
        assertThat(complaints).isEmpty();

        pass(3);
        assertThat(complaints).containsExactly("silent");
    }

    private void arrive(int bytes) {
        channel.pipeline()
                .fireChannelRead(Unpooled.wrappedBuffer(new byte[bytes]))
                .fireChannelReadComplete();
    }

    private void pass(int seconds) {
        channel.advanceTimeBy(seconds, SECONDS);
        channel.runPendingTasks();
    }
}
