package io.ferrymq.ra;

import jakarta.resource.ResourceException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The running adapters of one archive that an administrator set up. For each resource that an application defines,
 * WildFly starts a copy of the adapter without their properties, which on its own would run a second broker. A copy
 * stands for the original instead. The monitor guards the list.
 */
final class Originals {
    /** Each archive has its own class loader, and so its own instance. */
    static final Originals OF_THIS_ARCHIVE = new Originals();

    private static final String STARTER_OF_COPIES =
            "org.jboss.as.connector.services.resourceadapters.ResourceAdapterActivatorService";

    /** A server that is starting may let an application use a copy before it has started the original. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final List<FerryResourceAdapter> adapters = new ArrayList<>();

    /** Only its caller tells a copy from an original that has no properties. */
    static boolean isStartingACopy() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(STARTER_OF_COPIES)));
    }

    synchronized void add(FerryResourceAdapter adapter) {
        adapters.add(adapter);
        notifyAll();
    }

    @SuppressWarnings("ReferenceEquality") // Equal adapters stop one by one.
    synchronized void remove(FerryResourceAdapter adapter) {
        adapters.removeIf(each -> each == adapter);
    }

    /** Returns the adapter that copies stand for, and refuses wherever that would be a guess. */
    synchronized FerryResourceAdapter await() throws ResourceException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            for (long left = PATIENCE.toNanos(); adapters.isEmpty() && left > 0; left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ResourceException("Interrupted while waiting for Ferry's resource adapter to start.", e);
        }
        if (adapters.isEmpty()) {
            throw new ResourceException("An application defines a connection factory of Ferry's, but the adapter is not"
                    + " running. Add its archive to the resource-adapters subsystem.");
        }
        if (adapters.stream().distinct().count() > 1) {
            throw new ResourceException("An application defines a connection factory of Ferry's, but the archive is set"
                    + " up several times with different properties. Say which broker is meant, with ra.url or"
                    + " ra.dataDirectory among the definition's properties.");
        }
        return adapters.get(0);
    }
}
