package io.ferrymq.server.bridge.ferry;

import io.ferrymq.broker.forwarding.Relay;
import io.ferrymq.protocol.forwarding.ForwardingLink;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.RouteSource;
import io.ferrymq.protocol.forwarding.RouteTarget;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.server.bridge.Route;
import io.ferrymq.server.bridge.Run;
import io.ferrymq.server.bridge.RunReport;
import java.security.SecureRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Drives a {@link Relay} between this broker and a far one, on one connection. The monitor guards the stopping. */
final class FerryRun implements Run, Relay.Listener {
    /** A route that is stopped has this long to hear of its last batches, so that none is left in doubt. */
    private static final long WIND_DOWN_MILLIS = 2000;

    private static final SecureRandom RANDOM = new SecureRandom();

    private final FarBroker farBroker;
    private final Route route;
    private final ForwardingLink local;
    private final RunReport report;
    private final Semaphore bell = new Semaphore(0);
    private final CompletableFuture<Void> stopping = new CompletableFuture<>();
    private final CountDownLatch finished = new CountDownLatch(1);
    private final DaemonThreads threads = new DaemonThreads("ferry-bridge-stop");

    /** Null unless it is open, and nobody has undertaken to close it in time. */
    private @Nullable Link unwatched;

    FerryRun(FarBroker farBroker, Route route, ForwardingLink local, RunReport report) {
        this.farBroker = farBroker;
        this.route = route;
        this.local = local;
        this.report = report;
    }

    @Override
    public void forward() throws BrokerException, InterruptedException {
        try (ForwardingLink far = farBroker.connect(stopping)) {
            if (begin(far)) {
                local.onFailure(failure -> bell.release());
                drive(claim(far));
            }
        } catch (BrokerException e) {
            if (!stopping.isDone()) {
                throw e;
            }
        } finally {
            end();
        }
    }

    @Override
    public synchronized void stop() {
        stopping.complete(null);
        bell.release();
        Link far = unwatched;
        unwatched = null;
        if (far != null) {
            threads.newThread(() -> closeIfLate(far)).start();
        }
    }

    @Override
    public void ready() {
        report.connected();
    }

    @Override
    public void heldUp(String why) {
        report.heldUp(why);
    }

    @Override
    public void forwarded(int messages) {
        report.forwarded(messages);
    }

    /** The source comes first, so that a topic's messages are kept even while the target refuses the route. */
    private Relay claim(ForwardingLink far) throws BrokerException {
        UUID site = farBroker.localSite();
        RouteId id = route.idAt(site);
        RouteSource source = (route.isPush() ? local : far).claimSource(id, route.supply(site), bell::release);
        RouteTarget target = (route.isPush() ? far : local).claimTarget(id, route.target(), bell::release);
        return new Relay(source, target, route.target(), RANDOM::nextLong, this);
    }

    private void drive(Relay relay) throws BrokerException, InterruptedException {
        while (!stopping.isDone()) {
            awaitBell(relay.step(nowMillis()));
        }
        while (!relay.windDown(nowMillis())) {
            awaitBell(Relay.IDLE);
        }
    }

    private void awaitBell(long millis) throws InterruptedException {
        if (bell.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
            bell.drainPermits();
        }
    }

    private synchronized boolean begin(Link far) {
        unwatched = far;
        return !stopping.isDone();
    }

    private void end() {
        synchronized (this) {
            unwatched = null;
        }
        finished.countDown();
        threads.join();
    }

    /** Closing ends every wait for the far broker, which may have gone silent. */
    private void closeIfLate(Link far) {
        try {
            if (finished.await(WIND_DOWN_MILLIS, TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        far.close();
    }

    private static long nowMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
