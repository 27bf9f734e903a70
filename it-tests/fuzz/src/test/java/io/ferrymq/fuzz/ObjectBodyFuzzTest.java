package io.ferrymq.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.ferrymq.jms.message.Messages;
import io.ferrymq.protocol.message.BodyType;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Any bytes as the body of an {@code ObjectMessage} give an object or the standard's refusal, soon and in a small heap. */
class ObjectBodyFuzzTest {
    @SuppressWarnings({"JdkObsolete", "JavaUtilDate", "UnnecessaryStringBuilder"}) // Applications still send these.
    static Stream<byte[]> seeds() {
        List<Object> list = List.of("a", 1);
        return Stream.<Object>of(
                        new long[][] {{1}, {}},
                        Set.copyOf(IntStream.range(0, 70).boxed().toList()),
                        new ArrayList<>(List.of(list, Set.of(list), Map.of(1, list))),
                        new HashSet<>(Set.of(new HashSet<>(list), new LinkedHashMap<>(Map.of("a", list)))),
                        new Hashtable<>(Map.of("a", 1)),
                        new ConcurrentHashMap<>(Map.of("a", 1)),
                        new TreeMap<>(Map.of("a", new PriorityQueue<>(List.of(BigDecimal.TEN, BigDecimal.ONE)))),
                        new Object[] {Collections.nCopies(3, "a"), new ArrayDeque<>(list), new Vector<>(list)},
                        new Object[] {EnumSet.of(DayOfWeek.MONDAY), new BitSet(), new StringBuilder("a"), Locale.FRANCE
                        },
                        new Object[] {
                            Instant.EPOCH.atZone(ZoneId.of("Europe/Paris")), new Date(1), TimeZone.getTimeZone("UTC")
                        })
                .map(Seeds::serialized);
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) throws JMSException {
        Message message = Messages.received(
                Seeds.message(Seeds.QUEUE, BodyType.OBJECT, input), 1, MessageFuzzTest.NO_TRUST, null);
        try {
            message.getBody(Object.class);
        } catch (MessageFormatException refusal) {
            Refusals.assertFitForALog(refusal);
        }
    }
}
