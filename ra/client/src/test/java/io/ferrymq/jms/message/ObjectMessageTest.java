package io.ferrymq.jms.message;

import static io.ferrymq.jms.message.Trips.receive;
import static io.ferrymq.jms.message.Trips.send;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.jms.message.parcels.Parcel;
import io.ferrymq.protocol.message.BodyType;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectMessageTest {
    @Test
    void collectionsMayReferToEachOtherAndShareALargeOne() throws JMSException {
        HashMap<String, Object> parent = new HashMap<>();
        Map<Integer, Integer> shared = new HashMap<>();
        IntStream.range(0, 500).forEach(number -> shared.put(number, number));
        for (int row = 0; row < 1000; row++) {
            parent.put("row " + row, new HashMap<>(Map.of("shared", shared)));
        }
        parent.put("child", new HashMap<>(Map.of("parent", parent)));

        Map<?, ?> read = (Map<?, ?>) received(parent, Trips.NO_TRUST).getObject();

        assertThat(read.size()).isEqualTo(1001);
        assertThat(((Map<?, ?>) read.get("child")).get("parent") == read).isTrue();
    }

    private static final Parcel PARCEL = new Parcel("books");
    private static final String PARCELS = Parcel.class.getPackageName();

    @SuppressWarnings({"JdkObsolete", "JavaUtilDate", "UnnecessaryStringBuilder"}) // Applications still send these.
    static Stream<Arguments> valueTypes() {
        List<String> list = List.of("a", "b");
        Map<String, Integer> map = Map.of("a", 1);
        return Stream.<Object>of(
                        "text",
                        new StringBuilder("a"),
                        new StringBuffer("a"),
                        true,
                        'c',
                        1L,
                        1.5f,
                        BigDecimal.TEN,
                        BigInteger.TWO,
                        new AtomicInteger(1),
                        new UUID(1, 2),
                        Locale.FRANCE,
                        Currency.getInstance("EUR"),
                        new BitSet(),
                        new Date(1),
                        new java.sql.Timestamp(1),
                        new java.sql.Date(1),
                        new GregorianCalendar(2020, Calendar.MAY, 1),
                        Instant.EPOCH,
                        Duration.ofDays(1),
                        LocalDate.EPOCH,
                        Instant.EPOCH.atZone(ZoneId.of("Europe/Paris")),
                        DayOfWeek.MONDAY,
                        BodyType.MAP,
                        new int[][] {{1}},
                        new Object[] {1, "a"},
                        new byte[200_000],
                        list,
                        map,
                        Set.of(1),
                        Arrays.asList(1, 2),
                        Collections.emptyList(),
                        Collections.singletonMap(1, 2),
                        Collections.unmodifiableList(new ArrayList<>(list)),
                        Collections.synchronizedMap(new HashMap<>(map)),
                        new LinkedList<>(list),
                        new Vector<>(list),
                        new ArrayDeque<>(list),
                        new PriorityQueue<>(list),
                        new HashSet<>(list),
                        new LinkedHashMap<>(map),
                        new Hashtable<>(map),
                        new Properties(),
                        new TreeMap<>(map),
                        new TreeSet<>(String.CASE_INSENSITIVE_ORDER),
                        new TreeSet<String>(Comparator.reverseOrder()),
                        EnumSet.of(DayOfWeek.MONDAY),
                        new EnumMap<>(Map.of(DayOfWeek.MONDAY, 1)),
                        new ConcurrentHashMap<>(map),
                        ConcurrentHashMap.newKeySet(),
                        new ConcurrentSkipListMap<>(map),
                        new CopyOnWriteArrayList<>(list),
                        new CopyOnWriteArraySet<>(list),
                        new ConcurrentLinkedQueue<>(list),
                        new LinkedBlockingQueue<>(list),
                        new ArrayBlockingQueue<>(2, true, list))
                .map(value -> Arguments.of(value));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("valueTypes")
    void valueTypesNeedNoSetting(Serializable value) throws JMSException {
        Object read = received(value, Trips.NO_TRUST).getObject();

        assertThat(read).hasSameClassAs(value);
        assertThat(Arrays.deepToString(new Object[] {read})).isEqualTo(Arrays.deepToString(new Object[] {value}));
    }

    @Test
    void aRefusalNamesTheClassAndTheSetting() throws JMSException {
        ObjectMessage message = received(new Object[] {List.of(PARCEL)}, Trips.NO_TRUST);

        assertThat(message.isBodyAssignableTo(Object.class)).isFalse();
        assertRefused(message::getObject, Parcel.class.getName(), "add " + PARCELS + " to trustedPackages");
    }

    @Test
    void trustComesFromTheSettingTheBeanOrTheTypeAskedFor() throws JMSException {
        assertThat(received(PARCEL, trusting(" a.b , io.ferrymq.jms ")).getObject())
                .isEqualTo(PARCEL);
        assertThat(received(PARCEL, Trips.NO_TRUST.forBean(Parcel.class)).getObject())
                .isEqualTo(PARCEL);
        assertThat(received(PARCEL, Trips.NO_TRUST).getBody(Parcel.class)).isEqualTo(PARCEL);
        assertThat(received(new Parcel[] {PARCEL}, Trips.NO_TRUST).getBody(Parcel[].class))
                .containsExactly(PARCEL);
    }

    @Test
    void trustReachesNoFurther() {
        assertRefused(() -> received(PARCEL, trusting("io.ferrymq.jms.mess")).getObject(), PARCELS);
        assertRefused(() -> received(PARCEL, Trips.NO_TRUST.forBean(getClass())).getObject(), PARCELS);
        assertRefused(
                () -> received(new Parcel(URI.create("a:b")), Trips.NO_TRUST).getBody(Parcel.class), "java.net.URI");
    }

    @Test
    void askingForAJdkTypeOpensNoJdkPackage() {
        assertRefused(() -> received(new File("a"), Trips.NO_TRUST).getBody(Serializable.class), "java.io.File");
        assertRefused(() -> received(new Error(), Trips.NO_TRUST).getBody(Object.class), "java.lang.Error");
        assertRefused(
                () -> received(List.of(new java.util.Random(1)), Trips.NO_TRUST).getBody(List.class),
                "java.util.Random");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "com.example.*", "com..example", "com.example.", "com example"})
    void aMalformedPackageIsNamed(String entry) {
        assertThatThrownBy(() -> TrustedPackages.parse("a.b," + entry))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("'" + entry + "'");
    }

    @Test
    void aBlankSettingTrustsNothing() {
        assertThat(TrustedPackages.parse(" ")).isEqualTo(TrustedPackages.NONE);
    }

    @Test
    void anObjectThatWasSetIsASnapshotAndNeedsNoTrust() throws JMSException {
        ArrayList<Object> list = new ArrayList<>(List.of(PARCEL));
        ObjectMessage message = Messages.object(Trips.NO_TRUST);
        message.setObject(list);
        list.clear();
        message.getBody(List.class).clear();

        assertThat(message.getObject()).isEqualTo(List.of(PARCEL));
        assertRefused(() -> message.setObject(new Parcel(new Object())), "cannot be serialized", "java.lang.Object");
    }

    @Test
    void nestingIsLimited() throws JMSException {
        assertThat(received(nested(90), trusting(PARCELS)).getObject()).isEqualTo(nested(90));
        assertRefused(() -> received(nested(110), trusting(PARCELS)).getObject(), "100 levels of nesting");
    }

    @Test
    void sizeIsLimited() throws IOException {
        byte[] body = Arrays.copyOf(serialized("a"), 64 * 1024 * 1024 + 1);

        assertRefused(() -> receive(BodyType.OBJECT, body).getBody(Object.class), "67108864 bytes");
    }

    @Test
    void aTinyBodyCannotDeclareAHugeArray() throws IOException {
        byte[] body = serialized(new long[0]);
        ByteBuffer.wrap(body).putInt(body.length - Integer.BYTES, Integer.MAX_VALUE - 8);

        assertRefused(() -> receive(BodyType.OBJECT, body).getBody(Object.class), "array elements");
    }

    @Test
    void anArrayOfLongsCannotBeManyTimesTheSizeOfItsBody() throws IOException {
        byte[] empty = serialized(new long[0]);
        byte[] body = Arrays.copyOf(empty, 1 << 20);
        ByteBuffer.wrap(body).putInt(empty.length - Integer.BYTES, 1 << 20);

        assertRefused(() -> receive(BodyType.OBJECT, body).getBody(Object.class), "array elements");
    }

    @Test
    void aMapWithAKeyAndNoValueIsRefusedThoughTheJdkThrowsAnError() throws IOException {
        String list = new String(serialized(List.of("key")), ISO_8859_1);
        byte[] map = list.replace("xp\0\0\0\1", "xp\0\0\0\3").getBytes(ISO_8859_1);

        assertRefused(() -> receive(BodyType.OBJECT, map).getBody(Object.class), "cannot be deserialized");
    }

    @Test
    void aRefusalIsOneLineWhateverTheBodyNames() throws IOException {
        byte[] body = new String(serialized(1), ISO_8859_1)
                .replace("Integer", "In\nject")
                .getBytes(ISO_8859_1);

        assertRefused(() -> receive(BodyType.OBJECT, body).getBody(Object.class), "java.lang.In ject");
    }

    @Test
    void setsThatWouldTakeForEverToHashAreRefused() {
        Set<Object> root = new HashSet<>();
        List<Set<Object>> level = List.of(root);
        for (int depth = 0; depth < 15; depth++) {
            List<Set<Object>> next = new ArrayList<>();
            for (int width = 0; width < 10; width++) {
                next.add(new HashSet<>(Set.of(width)));
            }
            level.forEach(set -> set.addAll(next));
            level = next;
        }

        assertRefused(() -> received(root, Trips.NO_TRUST).getObject(), "elements of nested collections");
    }

    @Test
    void largeCollectionsAreWithinTheLimits() throws JMSException {
        Map<Integer, List<Integer>> rows = new HashMap<>(16, 0.25f);
        for (int row = 0; row < 50_000; row++) {
            rows.put(row, List.of(1, 2, 3));
        }

        assertThat(received(rows, Trips.NO_TRUST).getObject()).isEqualTo(rows);
    }

    @Test
    void anElementMayReferBackToItsList() throws JMSException {
        List<Object> list = new ArrayList<>();
        list.add(new Object[] {Collections.unmodifiableList(list)});

        List<?> read = received(list, Trips.NO_TRUST).getBody(List.class);

        assertThat(((List<?>) ((Object[]) read.get(0))[0]).get(0)).isSameAs(read.get(0));
    }

    @Test
    void eachApplicationGetsItsOwnCopyOfAClass() throws Exception {
        try (URLClassLoader first = applicationLoader();
                URLClassLoader second = applicationLoader();
                URLClassLoader server = new URLClassLoader(new URL[0], null)) {
            Class<?> firstParcel = first.loadClass(Parcel.class.getName());
            Class<?> secondParcel = second.loadClass(Parcel.class.getName());
            ObjectMessage message = received(PARCEL, Trips.NO_TRUST.forBean(firstParcel));

            assertThat(inContextOf(server, message::getObject)).isInstanceOf(firstParcel);
            assertThat(inContextOf(second, message::getObject)).isInstanceOf(secondParcel);
            assertThat(inContextOf(first, () -> message.getBody(secondParcel))).isInstanceOf(secondParcel);

            ObjectMessage own = Messages.object(Trips.NO_TRUST);
            own.setObject((Serializable) message.getBody(secondParcel));
            assertThat(own.getObject()).isInstanceOf(secondParcel);
        }
    }

    private static URLClassLoader applicationLoader() {
        return new URLClassLoader(
                new URL[] {Parcel.class.getProtectionDomain().getCodeSource().getLocation()}, null);
    }

    private static Object inContextOf(ClassLoader loader, Callable<Object> read) throws Exception {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return read.call();
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private static Parcel nested(int depth) {
        return depth == 1 ? PARCEL : new Parcel(nested(depth - 1));
    }

    private static ObjectPolicy trusting(String packages) {
        return new ObjectPolicy(TrustedPackages.parse(packages));
    }

    private static ObjectMessage received(Object object, ObjectPolicy policy) throws JMSException {
        ObjectMessage message = Messages.object(Trips.NO_TRUST);
        message.setObject((Serializable) object);
        return (ObjectMessage) Messages.received(send(message), 1, policy, null);
    }

    static byte[] serialized(Object object) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return bytes.toByteArray();
    }

    private static void assertRefused(ThrowingCallable read, String... words) {
        assertThatThrownBy(read).isInstanceOf(MessageFormatException.class).hasMessageContainingAll(words);
    }
}
