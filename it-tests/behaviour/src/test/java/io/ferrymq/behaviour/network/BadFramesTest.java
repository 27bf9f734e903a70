package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.protocol.wire.Ref;
import io.ferrymq.protocol.wire.WireUnit;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BadFramesTest {
    private static final int MAGIC_AT = 13;
    private static final int VERSION_AT = 17;
    private static final long SEED = Long.getLong("seed", 1);
    private static final int ROUNDS = Integer.getInteger("rounds", 300);

    @RegisterExtension
    final Rig rig = new Rig();

    static Stream<Arguments> firstFrames() {
        byte[] noise = new byte[500];
        new Random(1).nextBytes(noise);
        return Stream.of(
                bad("an empty frame", ints(0), "a frame of 0 bytes"),
                bad("a negative length", ints(-1), "at most 4096"),
                bad("more than a hello needs", ints(Framing.MAX_HELLO_BYTES + 1), "at most 4096"),
                bad("an HTTP request", "GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8), "at most 4096"),
                bad("random bytes", noise, "at most 4096"),
                bad("random bytes in a frame", withInt(noise, 0, noise.length - 4), "malformed"),
                bad("a command", RawClient.frame(1, new Command.Recover()), "before its hello"),
                bad("a fragment", fragmentOf(1 << 20), "malformed"),
                bad("another protocol", withInt(RawClient.hello(), MAGIC_AT, 0), "magic number"),
                bad("another version", withInt(RawClient.hello(), VERSION_AT, 99), "speaks protocol 99"));
    }

    static Stream<Arguments> laterFrames() {
        byte[] claim = RawClient.frame(2, new Command.ClaimClientId("shop"));
        return Stream.of(
                bad("an oversized frame", ints(Framing.MAX_FRAME_BYTES + 1), "at most " + Framing.MAX_FRAME_BYTES),
                bad("an oversized command", fragmentOf(Integer.MAX_VALUE), "a fragment of 2147483647"),
                bad("a fragment that is not full", fragmentOf(1 << 20), "were missing"),
                bad("an unknown command", ints(4, 99 << 24), "Unknown command 99"),
                bad(
                        "a command cut short",
                        withInt(Arrays.copyOf(claim, claim.length - 1), 0, claim.length - 5),
                        "malformed"),
                bad(
                        "a command with a tail",
                        withInt(Arrays.copyOf(claim, claim.length + 1), 0, claim.length - 3),
                        "too many"),
                bad(
                        "a damaged message",
                        RawClient.frame(2, new Command.Send(EncodedMessage.wrap(new byte[40]))),
                        "malformed"),
                bad("a second hello", RawClient.hello(), "a second hello"));
    }

    @ParameterizedTest
    @MethodSource("firstFrames")
    void aBadFirstFrameClosesThatConnectionAlone(byte[] bytes, String finding) throws Exception {
        rig.start();
        assertClosedAlone(rig.closeLater(new RawClient(rig.port())), bytes, finding);
    }

    @ParameterizedTest
    @MethodSource("laterFrames")
    void aBadFrameAfterTheLogInClosesThatConnectionAlone(byte[] bytes, String finding) throws Exception {
        rig.start();
        assertClosedAlone(rig.rawClient(rig.port()), bytes, finding);
    }

    @ParameterizedTest
    @MethodSource("laterFrames")
    void whatFollowsABadFrameIsNotCarriedOut(byte[] bytes, String finding) throws Exception {
        byte[] send = RawClient.frame(3, new Command.Send(Parts.messageTo(Address.queue("orders"))));
        byte[] both = ByteBuffer.allocate(bytes.length + send.length)
                .put(bytes)
                .put(send)
                .array();
        rig.start();
        RawClient offender = rig.rawClient(rig.port());

        offender.write(both);

        offender.assertClosedBecauseOf(finding);
        rig.stop();
        rig.start();
        assertThat(rig.direct().contentOf(ORDERS)).isEmpty();
    }

    @Test
    void commandsWithBytesChangedAtRandomHarmNoOtherConnectionNorTheNextStart() throws Exception {
        rig.start();
        JMSContext bystander = rig.client(rig.url(), "reconnectTimeout=0").context();
        send(bystander, ORDERS, "a");
        Random random = new Random(SEED);
        int closed = 0;

        for (int round = 0; round < ROUNDS; round++) {
            try (RawClient client = new RawClient(rig.port())) {
                List<Command> commands = aSessionsCommands(client.logIn().token(), round);
                int damaged = random.nextInt(commands.size());
                for (int i = 0; i < commands.size(); i++) {
                    byte[] frame = RawClient.frame(1000 + i, commands.get(i));
                    if (i == damaged) {
                        frame[random.nextInt(Framing.LENGTH_BYTES, frame.length)] = (byte) random.nextInt();
                    }
                    if (!client.survives(frame)) {
                        assertThat(i)
                                .as("the command that closed the connection in round %d", round)
                                .isEqualTo(damaged);
                        closed++;
                        break;
                    }
                }
            }
        }

        assertThat(closed).isStrictlyBetween(0, ROUNDS);
        send(bystander, ORDERS, "b");
        rig.stop();
        rig.start();
        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("a", "b");
    }

    private static List<Command> aSessionsCommands(long token, int round) {
        Address queue = Address.queue("work" + round);
        EncodedMessage message = Parts.messageTo(queue);
        BranchId branch = BranchId.of(new TestXid("branch" + round));
        List<Ref> first = List.of(new Ref(token, 1));
        return List.of(
                new Command.OpenFeed(1, Parts.feedOf(queue, "size > 1")),
                new Command.Stage(1, message),
                new Command.Commit(new WireUnit(first, List.of(message), List.of(), "", -1)),
                new Command.Browse(queue, "size = 2", Page.Bookmark.FRONT),
                new Command.Fetch(1),
                new Command.Credit(1, 1, 10),
                new Command.Recall(1, 1),
                new Command.Prepare(branch, new WireUnit(List.of(), List.of(message), first, "failed", -1)),
                new Command.Finish(branch, false),
                new Command.Send(message));
    }

    private void assertClosedAlone(RawClient offender, byte[] bytes, String finding) throws IOException {
        JMSContext bystander = rig.client(rig.url(), "reconnectTimeout=0").context();
        send(bystander, ORDERS, "a");

        offender.write(bytes);

        offender.assertClosedBecauseOf(finding);
        assertThat(drain(bystander, ORDERS)).containsExactly("a");
    }

    private static Arguments bad(String name, byte[] bytes, String finding) {
        return Arguments.of(named(name, bytes), finding);
    }

    private static byte[] fragmentOf(int wholeLength) {
        return ByteBuffer.allocate(14)
                .putInt(10)
                .put((byte) 0)
                .putInt(1)
                .putInt(wholeLength)
                .array();
    }

    private static byte[] ints(int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(4 * values.length);
        bytes.asIntBuffer().put(values);
        return bytes.array();
    }

    private static byte[] withInt(byte[] bytes, int at, int value) {
        return ByteBuffer.wrap(bytes.clone()).putInt(at, value).array();
    }
}
