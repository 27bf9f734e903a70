package io.ferrymq.jms.message;

import io.ferrymq.jms.message.rehearsal.Deadline;
import io.ferrymq.jms.message.rehearsal.StandIns;
import io.ferrymq.protocol.support.Text;
import jakarta.jms.MessageFormatException;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Deserializes one received body, within a policy and the limits below. A filter that the operator set for the whole
 * JVM applies as well. Owned by the reading thread.
 *
 * <p>The time is checked between objects. A few collections do all of their work after their last object, so a body that
 * holds one is first read in a rehearsal, with {@link StandIns} for them.
 */
final class GuardedObjectInput extends ObjectInputStream implements Deadline {
    private static final int MAX_BYTES = 64 * 1024 * 1024;
    private static final int MAX_DEPTH = 100;
    private static final int MAX_REFERENCES = 10_000_000;
    private static final int MOST_QUOTED_CHARACTERS = 1000;

    // An array is allocated before its elements are read. A real element takes at least a byte of the body, and a hash
    // table has a few slots for each entry, so a body that declares more is lying.
    private static final int ARRAY_SLOTS_PER_BYTE = 2;
    private static final int SPARE_ARRAY_SLOTS = 65_536;

    // Each collection is weighed before the one around it can hash it.
    private static final int VISITS_PER_BYTE = 16;
    private static final int SPARE_VISITS = 10_000_000;

    // Keys with one hash code take quadratic time to put in a map, and nothing shows that before it is tried.
    private static final long SPARE_MILLIS = 2000;
    private static final int BYTES_PER_MILLISECOND = 1024;

    /** An immutable collection of no more elements than this needs no rehearsal. */
    private static final int FEW_ELEMENTS = 64;

    private final ByteBuffer body;
    private final ObjectPolicy policy;
    private final ProcessorTime time;
    private final boolean isRehearsal;
    private final long maxMillis;
    private final long maxArraySlots;
    private final long maxVisits;
    private final Weights weights =
            new Weights(type -> JdkTypes.isCollection(type) || isStandIn(type), this::checkTime);
    private long arraySlots;

    private boolean hasImmutableCollections;
    private boolean rehearsed;

    private GuardedObjectInput(ByteBuffer body, ObjectPolicy policy, ProcessorTime time, boolean isRehearsal)
            throws IOException {
        super(Buffers.streamOf(body));
        this.body = body;
        this.policy = policy;
        this.time = time;
        this.isRehearsal = isRehearsal;
        maxArraySlots = SPARE_ARRAY_SLOTS + (long) ARRAY_SLOTS_PER_BYTE * body.remaining();
        maxVisits = SPARE_VISITS + (long) VISITS_PER_BYTE * body.remaining();
        maxMillis = SPARE_MILLIS + body.remaining() / BYTES_PER_MILLISECOND;
        ObjectInputFilter filter = ObjectInputFilter.merge(this::check, getObjectInputFilter());
        setObjectInputFilter(
                info -> isStandIn(info.serialClass()) ? ObjectInputFilter.Status.ALLOWED : filter.checkInput(info));
        enableResolveObject(true);
    }

    static @Nullable Object read(ByteBuffer body, ObjectPolicy policy) throws MessageFormatException {
        try (GuardedObjectInput in = new GuardedObjectInput(body, policy, new ProcessorTime(), false)) {
            limit(body.remaining(), MAX_BYTES, "bytes");
            return in.readObject();
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (IOException | ClassNotFoundException | RuntimeException | Error e) {
            // The JDK's own classes answer some malformed bytes with an Error.
            throw Failures.format(explain(e), e);
        }
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        String name = description.getName();
        Class<?> standIn = StandIns.forClass(name);
        if (standIn != null && isRehearsal) {
            return standIn;
        }
        if (name.equals(StandIns.IMMUTABLE_COLLECTION)) {
            hasImmutableCollections = true;
        } else if (standIn != null) {
            rehearse();
        }
        Class<?> found = policy.find(name);
        return found != null ? found : super.resolveClass(description);
    }

    @Override
    protected @Nullable Object resolveObject(@Nullable Object object) {
        checkTime();
        limit(weights.weighFinished(object), maxVisits, "elements of nested collections for a body of its size");
        return object;
    }

    private ObjectInputFilter.Status check(ObjectInputFilter.FilterInfo info) {
        arraySlots += Math.max(0, info.arrayLength()) * slotsOfAnElement(info.serialClass());
        checkTime();
        limit(arraySlots, maxArraySlots, "array elements for a body of its size");
        limit(info.depth(), MAX_DEPTH, "levels of nesting");
        limit(info.references(), MAX_REFERENCES, "references");
        Class<?> type = info.serialClass();
        if (type != null && !policy.allows(type)) {
            throw untrusted(type);
        }
        if (hasImmutableCollections && type == Object[].class && info.arrayLength() > FEW_ELEMENTS) {
            rehearse();
        }
        return ObjectInputFilter.Status.ALLOWED;
    }

    private void rehearse() {
        if (rehearsed) {
            return;
        }
        rehearsed = true;
        try (GuardedObjectInput rehearsal = new GuardedObjectInput(body, policy, time, true)) {
            rehearsal.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            // Any other failure is the real reading's to report, since an application's class may dislike a stand-in.
            Refusal refusal = refusalBehind(e);
            if (refusal != null) {
                throw refusal;
            }
        }
    }

    private boolean isStandIn(@Nullable Class<?> type) {
        return isRehearsal && StandIns.includes(type);
    }

    @Override
    public void checkTime() {
        limit(time.millisUsed(), maxMillis, "milliseconds of processor time for a body of its size");
    }

    /** An element of these takes as many bytes in the body as in memory. */
    private static int slotsOfAnElement(@Nullable Class<?> array) {
        return array == long[].class || array == double[].class ? Long.BYTES : 1;
    }

    private static void limit(long amount, long max, String unit) {
        if (amount > max) {
            throw new Refusal("The body exceeds the limit of " + max + " " + unit);
        }
    }

    private static Refusal untrusted(Class<?> type) {
        String remedy = type.getPackageName().isEmpty()
                ? "Move it into a package, and add that package to trustedPackages"
                : "To allow it, add " + type.getPackageName() + " to trustedPackages";
        return new Refusal("The body holds a " + type.getName() + ", which is not trusted. " + remedy);
    }

    private static String explain(Throwable failure) {
        Refusal refusal = refusalBehind(failure);
        return refusal != null
                ? refusal.reason
                : "The body cannot be deserialized: " + Text.oneLine(failure.toString(), MOST_QUOTED_CHARACTERS);
    }

    /** The JDK wraps what a filter throws. */
    private static @Nullable Refusal refusalBehind(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        return failure.getCause() instanceof Refusal refusal ? refusal : null;
    }

    private static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final String reason;

        Refusal(String reason) {
            super(reason);
            this.reason = reason;
        }
    }
}
