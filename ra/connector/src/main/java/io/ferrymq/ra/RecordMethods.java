package io.ferrymq.ra;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * Java 17 keeps the types of the last record whose {@code equals}, {@code hashCode} or {@code toString} it linked, and so
 * their class loader (JDK-8078641).
 */
final class RecordMethods {
    private RecordMethods() {}

    /** Links each for a class of the JDK's, which takes the place of Ferry's. */
    static void makeTheJdkForget() {
        if (Runtime.version().feature() > 17) {
            return;
        }
        MethodHandle component = MethodHandles.identity(String.class);
        try {
            for (String method : List.of("equals", "hashCode", "toString")) {
                ObjectMethods.bootstrap(
                        MethodHandles.lookup(), method, MethodHandle.class, String.class, "text", component);
            }
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
