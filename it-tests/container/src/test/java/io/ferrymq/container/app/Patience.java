package io.ferrymq.container.app;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** How long anything may take before a test gives up on it. */
public final class Patience {
    public static final Duration LIMIT = Duration.ofSeconds(40);

    private Patience() {}

    /** Polls on the caller's thread, which alone has the application's names and its transaction. */
    public static ConditionFactory await() {
        return Awaitility.await()
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(LIMIT);
    }
}
