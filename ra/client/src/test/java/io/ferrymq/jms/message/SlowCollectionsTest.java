package io.ferrymq.jms.message;

import static io.ferrymq.jms.message.ObjectMessageTest.serialized;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import io.ferrymq.jms.message.rehearsal.Deadline;
import io.ferrymq.jms.message.rehearsal.StandIns;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Labels;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The collections that do all of their work after their last element is read. Each bomb would take minutes. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SlowCollectionsTest {
    private static final int SET = 2;
    private static final int MAP = 3;

    /** Each takes the whole time limit to refuse, so a plain build tries one, and {@code -Dbombs=4} all. */
    static Stream<Named<Callable<byte[]>>> bombs() {
        return Stream.<Named<Callable<byte[]>>>of(
                        named("Set.of", () -> immutable(SET, collidingKeys())),
                        named("Map.of", () -> immutable(MAP, collidingKeys())),
                        named("ConcurrentHashMap", SlowCollectionsTest::collidingConcurrentMap),
                        named("PriorityQueue", SlowCollectionsTest::queueOfLongTwins))
                .limit(Integer.getInteger("bombs", 1));
    }

    @ParameterizedTest
    @MethodSource("bombs")
    void aBombIsRefusedAtTheTimeLimit(Callable<byte[]> bomb) throws Exception {
        Message message = Trips.receive(BodyType.OBJECT, bomb.call());

        assertThatThrownBy(() -> message.getBody(Object.class))
                .isInstanceOf(MessageFormatException.class)
                .hasMessageContaining("milliseconds of processor time");
    }

    static Stream<Object> collections() {
        List<Integer> numbers = IntStream.range(0, 100).boxed().toList();
        Map<Integer, Integer> map = numbers.stream().collect(Collectors.toMap(key -> key, key -> -key));
        PriorityQueue<Integer> reversed = new PriorityQueue<>(Comparator.reverseOrder());
        reversed.addAll(numbers);
        return Stream.of(
                Set.copyOf(numbers),
                Map.copyOf(map),
                new ConcurrentHashMap<>(map),
                new PriorityQueue<>(numbers),
                reversed);
    }

    /** A stand-in that no longer fitted its original would be passed over, and guard nothing. */
    @ParameterizedTest
    @MethodSource("collections")
    void aStandInReadsItsOriginalAndLooksAtTheTimeForEachElement(Object collection) throws Exception {
        try (CountingRehearsal rehearsal = new CountingRehearsal(serialized(collection))) {
            rehearsal.readObject();

            assertThat(rehearsal.checks).isGreaterThanOrEqualTo(99);
        }
    }

    @ParameterizedTest
    @MethodSource("collections")
    void aBodyThatHoldsOneIsRehearsed(Object collection) throws Exception {
        assertThat(timesRead(collection)).isEqualTo(2);
    }

    @Test
    void otherBodiesAreReadOnce() throws Exception {
        assertThat(timesRead(new ArrayList<>(Collections.nCopies(100, 1)))).isEqualTo(1);
        assertThat(timesRead(Map.of(1, Set.of(2), 3, List.of(4)))).isEqualTo(1);
    }

    @Test
    void whatWasRehearsedArrivesAsItWasSent() throws Exception {
        Map<Object, Object> map = new ConcurrentHashMap<>();
        List<String> names =
                IntStream.range(0, 20_000).mapToObj(number -> "name" + number).toList();
        map.put("names", Set.copyOf(names));
        map.put("itself", new Object[] {map});
        map.put("queue", new PriorityBlockingQueue<>(names));
        map.put("subclass", new Registry(Map.of(List.of(1), Map.of(2, 3))));

        Map<?, ?> read = trustingThisPackage(map).getBody(Map.class);

        assertThat(read.getClass()).isEqualTo(ConcurrentHashMap.class);
        assertThat(read.get("names")).isEqualTo(map.get("names")).hasSameClassAs(map.get("names"));
        assertThat(((Object[]) read.get("itself"))[0]).isSameAs(read);
        assertThat((Collection<?>) read.get("queue")).hasSameSizeAs(names);
        assertThat(read.get("subclass")).isInstanceOf(Registry.class).isEqualTo(map.get("subclass"));
    }

    @Test
    void aRehearsalIsNotItselfHeldUpByNestedMaps() throws Exception {
        Map<Object, Object> root = new ConcurrentHashMap<>();
        List<Map<Object, Object>> level = List.of(root);
        for (int depth = 0; depth < 60; depth++) {
            List<Map<Object, Object>> next = List.of(new ConcurrentHashMap<>(Map.of(1, 2)), new ConcurrentHashMap<>());
            level.forEach(map -> next.forEach(key -> map.put(key, 0)));
            level = next;
        }
        Message message = Trips.receive(BodyType.OBJECT, serialized(root));

        assertThatThrownBy(() -> message.getBody(Object.class)).hasMessageContaining("elements of nested collections");
    }

    private static Message trustingThisPackage(Object object) throws IOException {
        EncodedMessage encoded = EncodedMessage.encode(
                Trips.envelope(1), Labels.NONE, Map.of(), BodyType.OBJECT, ByteBuffer.wrap(serialized(object)));
        return Messages.received(encoded, 1, Trips.NO_TRUST.forBean(Registry.class), null);
    }

    private static int timesRead(Object collection) throws Exception {
        Witness.READS.set(0);
        trustingThisPackage(new Object[] {collection, new Witness()}).getBody(Object.class);
        return Witness.READS.get();
    }

    /** Distinct lists that can be made to collide; their first elements are equal, and slow to compare. */
    private static List<List<Object>> keys() {
        List<String> twins = List.of("a".repeat(200_000), "a".repeat(200_000));
        return IntStream.range(0, 20_000)
                .<List<Object>>mapToObj(i -> new ArrayList<>(List.of(twins.get(i / 2 % 2), i)))
                .toList();
    }

    private static List<List<Object>> collide(List<List<Object>> keys) {
        keys.forEach(key -> key.add(-31 * (Integer) key.get(1)));
        return keys;
    }

    private static List<?> collidingKeys() {
        return collide(keys());
    }

    /** Making the set itself would take as long as reading it, so a list is given its tag. */
    private static byte[] immutable(int tag, List<?> elements) throws IOException {
        return new String(serialized(List.of(elements.toArray())), ISO_8859_1)
                .replaceFirst("tagxp\0\0\0\1", "tagxp\0\0\0" + (char) tag)
                .getBytes(ISO_8859_1);
    }

    private static byte[] collidingConcurrentMap() throws IOException {
        List<List<Object>> keys = keys();
        Map<Object, Object> map = new ConcurrentHashMap<>();
        keys.forEach(key -> map.put(key, true));
        collide(keys);
        return serialized(map);
    }

    private static byte[] queueOfLongTwins() throws IOException {
        List<StringBuilder> twins = List.of(new StringBuilder(), new StringBuilder(), new StringBuilder());
        PriorityQueue<StringBuilder> queue = new PriorityQueue<>();
        IntStream.range(0, 400_000).forEach(i -> queue.add(twins.get(i % 3)));
        twins.forEach(twin -> twin.append("a".repeat(1_000_000)));
        return serialized(queue);
    }

    private static final class Witness implements Serializable {
        static final AtomicInteger READS = new AtomicInteger();

        private static final long serialVersionUID = 1;

        private Object readResolve() {
            READS.incrementAndGet();
            return this;
        }
    }

    private static final class Registry extends ConcurrentHashMap<Object, Object> {
        private static final long serialVersionUID = 1;

        Registry(Map<?, ?> content) {
            super(content);
        }
    }

    private static final class CountingRehearsal extends ObjectInputStream implements Deadline {
        int checks;

        CountingRehearsal(byte[] body) throws IOException {
            super(new ByteArrayInputStream(body));
        }

        @Override
        public void checkTime() {
            checks++;
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            Class<?> standIn = StandIns.forClass(description.getName());
            return standIn != null ? standIn : super.resolveClass(description);
        }
    }
}
