package io.ferrymq.cli;

import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.replication.ClusterSettings;
import io.ferrymq.replication.Node;
import io.ferrymq.server.Listener;
import io.ferrymq.server.port.Port;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.ExitCode;

/** A broker that has this process to itself. */
final class Standalone {
    private static final Settings DEFAULTS = Settings.NONE.with(BrokerUrl.LISTEN, "127.0.0.1");

    private static final long SETTLING_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long MOST_HEAP_OF_AN_IDLE_BROKER = 24 << 20;

    private Standalone() {}

    /** Runs until the process is told to stop. It throws if the broker cannot start, or stops to protect its data. */
    static int serve(Settings given, PrintWriter out) throws BrokerException {
        Thread.setDefaultUncaughtExceptionHandler(Standalone::halt);
        new Thread(Port::prepare, "ferry-prepare").start();
        Settings settings = DEFAULTS.overriddenBy(given);
        Path directory = Location.dataDirectory(settings);
        CompletableFuture<BrokerException> failure = new CompletableFuture<>();
        if (ClusterSettings.askForANode(settings)) {
            Node node = Node.start(directory, settings, failure::complete);
            announce(node.url(), directory + ", as a node of a cluster", node::close, out);
        } else {
            EmbeddedBroker embedded = EmbeddedBroker.start(directory, settings);
            embedded.broker().onFailure(failure::complete);
            announce(
                    embedded.extension(Listener.class).orElseThrow().url(), directory.toString(), embedded::close, out);
        }
        giveBackHeap();
        throw failure.join();
    }

    /**
     * Loading leaves garbage that a broker with little to do would hold for good. With more than that in the heap, the broker
     * is busy or has a backlog, and is spared the pause.
     */
    private static void giveBackHeap() {
        LockSupport.parkNanos(SETTLING_NANOS);
        Runtime jvm = Runtime.getRuntime();
        if (jvm.totalMemory() - jvm.freeMemory() < MOST_HEAP_OF_AN_IDLE_BROKER) {
            jvm.gc();
        }
    }

    private static void announce(String url, String data, Runnable stop, PrintWriter out) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.run();
            out.println("Ferry has stopped.");
        }));
        out.println("Ferry is ready on " + url + " with its data in " + data);
    }

    /** A broker that has lost a thread might hang, while a restart loses nothing. */
    private static void halt(Thread thread, Throwable failure) {
        try {
            System.getLogger(Standalone.class.getName())
                    .log(System.Logger.Level.ERROR, "Ferry stops: a thread has failed.", failure);
        } finally {
            Runtime.getRuntime().halt(ExitCode.SOFTWARE);
        }
    }
}
