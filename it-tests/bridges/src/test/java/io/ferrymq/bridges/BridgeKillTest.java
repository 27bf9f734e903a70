package io.ferrymq.bridges;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.protocol.admin.Administration;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Bridges a queue each way, and kills either broker or the link at random points of the traffic. The properties
 * {@code bridges.far}, {@code .seed}, {@code .runs}, {@code .faults}, {@code .messages} and {@code .guarantee} vary it.
 */
class BridgeKillTest {
    private static final int MESSAGES = Integer.getInteger("bridges.messages", 100_000);
    private static final int FAULTS = Integer.getInteger("bridges.faults", 20);
    private static final String GUARANTEE = System.getProperty("bridges.guarantee", "");
    private static final String OUT = "out";
    private static final String IN = "in";

    private enum Fault {
        NEAR_KILLED,
        FAR_KILLED,
        BOTH_KILLED,
        LINK_CUT,
        /** The far end keeps the dead connections, and what they hold, while the bridge comes back. */
        LINK_CUT_UNNOTICED
    }

    @TempDir
    Path directory;

    static Stream<Arguments> runs() {
        long first = Long.getLong("bridges.seed", new Random().nextInt(Integer.MAX_VALUE));
        return LongStream.range(first, first + Integer.getInteger("bridges.runs", 1))
                .boxed()
                .flatMap(seed -> Stream.of(System.getProperty("bridges.far", "artemis,ferry")
                                .split(","))
                        .map(far -> Arguments.of(far, seed)));
    }

    @ParameterizedTest(name = "{0}, seed {1}")
    @MethodSource("runs")
    void everyMessageArrivesOnceAndInOrder(String farName, long seed) throws Exception {
        try (Side far = Side.named(farName, directory.resolve("far"))) {
            far.start();
            try (Tripwire link = new Tripwire(far.port());
                    FerrySide near = FerrySide.bridgedTo(
                            far,
                            link.port(),
                            directory.resolve("near"),
                            "push = queue:" + OUT,
                            "pull = queue:" + IN,
                            "guarantee = " + GUARANTEE)) {
                near.start();
                try {
                    suffer(near, link, far, new Random(seed));
                    audit(near, far);
                } catch (Exception | AssertionError e) {
                    System.out.println(near.output() + "\n" + far.output());
                    throw new AssertionError("With " + farName + " and -Dbridges.seed=" + seed + ": " + e, e);
                }
            }
        }
    }

    /** Each round adds its share of the messages to both queues, and ends with a fault before they can have crossed. */
    private static void suffer(FerrySide near, Tripwire link, Side far, Random random) throws Exception {
        List<Fault> faults = new ArrayList<>();
        for (int round = 0; round < FAULTS; round++) {
            faults.add(Fault.values()[round % Fault.values().length]);
        }
        Collections.shuffle(faults, random);
        int sent = 0;
        for (int round = 0; round < FAULTS; round++) {
            // Otherwise this round's fault falls into the recovery from the last, or soon after it.
            if (round % 3 != 1) {
                catchUp(near, link, sent);
            }
            int share = (MESSAGES - sent) / (FAULTS - round);
            Traffic.send(near, OUT, sent, sent + share);
            Traffic.send(far, IN, sent, sent + share);
            sent += share;
            Tripwire.Point point = pointWithin(share, random);
            link.flowUntil(point).get(Traffic.PATIENCE.toSeconds(), TimeUnit.SECONDS);
            inflict(faults.get(round), near, link, far);

            long pushed = sent - near.depthOf(OUT);
            long pulled = near.depthOf(IN);
            System.out.printf(
                    "%s at %s: of %d each way, %d pushed and %d pulled%n",
                    faults.get(round), point, sent, pushed, pulled);
            assertThat(point.outward() ? pushed : pulled)
                    .as("messages that had crossed at the fault")
                    .isLessThan(sent);
        }
        link.flow();
    }

    private static void catchUp(FerrySide near, Tripwire link, int sent) {
        link.flow();
        await("all " + sent + " have crossed")
                .atMost(Traffic.PATIENCE)
                .until(() -> near.depthOf(OUT) == 0 && near.depthOf(IN) >= sent);
        link.freeze();
    }

    /** The bodies alone have more bytes than the latest, so the wire trips before the round's last message arrives. */
    private static Tripwire.Point pointWithin(int messages, Random random) {
        long bytes = (long) messages * Traffic.BODY_BYTES - 64 * 1024;
        return new Tripwire.Point(
                random.nextBoolean(),
                random.nextInt(5) == 0 ? 0 : random.nextLong(bytes),
                random.nextInt(3) == 0 ? random.nextInt(100) : random.nextInt(12),
                bytes,
                random.nextBoolean());
    }

    private static void inflict(Fault fault, FerrySide near, Tripwire link, Side far) throws IOException {
        List<Side> victims = switch (fault) {
            case NEAR_KILLED -> List.of(near);
            case FAR_KILLED -> List.of(far);
            case BOTH_KILLED -> List.of(near, far);
            case LINK_CUT, LINK_CUT_UNNOTICED -> List.of();
        };
        victims.forEach(Side::kill);
        if (fault == Fault.LINK_CUT_UNNOTICED) {
            link.cutUnnoticedFor(Duration.ofSeconds(1));
        } else {
            link.cut();
        }
        for (Side victim : victims) {
            victim.start();
        }
    }

    private static void audit(FerrySide near, Side far) throws Exception {
        // A last one, after all faults, so that a copy of any other would come before it.
        Traffic.send(near, OUT, MESSAGES, MESSAGES + 1);
        Traffic.send(far, IN, MESSAGES, MESSAGES + 1);
        Traffic.audit(near, IN, MESSAGES);
        Traffic.audit(far, OUT, MESSAGES);
        await().atMost(Traffic.PATIENCE).untilAsserted(() -> {
            assertThat(near.depthOf(OUT)).isZero();
            assertThat(near.ask(Administration::overview).preparedBranches()).isZero();
        });
    }
}
