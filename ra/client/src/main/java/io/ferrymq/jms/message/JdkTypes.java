package io.ferrymq.jms.message;

import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;

/** Knows the JDK's value types, which an object body may hold with no setting. */
final class JdkTypes {
    private static final Set<String> DATE_PACKAGES = Set.of("java.time", "java.time.chrono");
    private static final Set<String> COLLECTION_PACKAGES = Set.of("java.util", "java.util.concurrent");

    private static final List<Class<?>> VALUES_AND_THEIR_SUBCLASSES = List.of(
            String.class,
            StringBuilder.class,
            StringBuffer.class,
            Boolean.class,
            Character.class,
            Number.class,
            UUID.class,
            Locale.class,
            Currency.class,
            BitSet.class,
            Date.class,
            Calendar.class,
            TimeZone.class);

    /** What the serialized forms of values are made of. Most of these classes are not public. */
    private static final Set<String> PARTS = Set.of(
            "java.lang.Enum",
            "java.lang.String$CaseInsensitiveComparator",
            "java.util.CollSer",
            "java.util.Collections$ReverseComparator",
            "java.util.Collections$ReverseComparator2",
            "java.util.EnumSet$SerializationProxy",
            "java.util.concurrent.ConcurrentHashMap$Segment",
            "java.util.concurrent.locks.AbstractOwnableSynchronizer",
            "java.util.concurrent.locks.AbstractQueuedSynchronizer",
            "java.util.concurrent.locks.AbstractQueuedSynchronizer$ConditionObject",
            "java.util.concurrent.locks.ReentrantLock",
            "java.util.concurrent.locks.ReentrantLock$FairSync",
            "java.util.concurrent.locks.ReentrantLock$NonfairSync",
            "java.util.concurrent.locks.ReentrantLock$Sync");

    private JdkTypes() {}

    static boolean contains(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** Any enum passes, since it travels as a name, and so does any array, since each element is judged by itself. */
    static boolean isValue(Class<?> type) {
        if (type.isPrimitive() || type.isArray() || type.isEnum()) {
            return true;
        }
        return contains(type)
                && (isSimpleValue(type)
                        || isCollection(type)
                        || DATE_PACKAGES.contains(type.getPackageName())
                        || PARTS.contains(type.getName()));
    }

    private static boolean isSimpleValue(Class<?> type) {
        for (Class<?> value : VALUES_AND_THEIR_SUBCLASSES) {
            if (value.isAssignableFrom(type)) {
                return true;
            }
        }
        return false;
    }

    static boolean isCollection(Class<?> type) {
        return (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))
                && COLLECTION_PACKAGES.contains(type.getPackageName());
    }
}
