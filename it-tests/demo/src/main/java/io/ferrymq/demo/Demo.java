package io.ferrymq.demo;

import io.ferrymq.harness.EmbeddedPayara;
import io.ferrymq.harness.Loopback;
import io.ferrymq.harness.PayaraException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Serves the samples until the process is told to end. Its monitor guards the server, so a stop waits for the start. */
public final class Demo {
    private static final PrintStream CONSOLE = System.out;

    private final DataFolder data;
    private @Nullable EmbeddedPayara payara;

    private Demo(DataFolder data) {
        this.data = data;
    }

    /** The arguments are the EAR, the HTTP port, the broker's port and the data folder. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        try {
            int port = freePort(arguments[1], "-Ddemo.port=8081");
            int brokerPort = freePort(arguments[2], "-Ddemo.brokerPort=7263");
            if (port == brokerPort) {
                throw new CannotStartException("demo.port and demo.brokerPort must differ, but both are " + port + ".");
            }
            var demo = new Demo(DataFolder.lock(Path.of(arguments[3])));
            Runtime.getRuntime().addShutdownHook(new Thread(demo::stop, "demo-stop"));
            // A signal to Maven alone would otherwise leave the server running.
            ProcessHandle.current().parent().ifPresent(Demo::exitWith);
            demo.start(Path.of(arguments[0]), port, brokerPort);
            Thread.currentThread().join();
        } catch (CannotStartException e) {
            CONSOLE.println("\nThe demo cannot start. " + e.getMessage() + "\n");
            System.exit(1);
        }
    }

    private static int freePort(String text, String exampleOption) throws CannotStartException {
        String advice = " Choose another, as in: mvn -Pdemo " + exampleOption;
        int port = text.matches("[0-9]{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > 65535) {
            throw new CannotStartException("The port '" + text + "' is not a number from 1 to 65535." + advice);
        }
        try {
            Loopback.requireFree(port);
            return port;
        } catch (PayaraException e) {
            throw new CannotStartException(e.getMessage() + "." + advice);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Exiting has no result.
    private static void exitWith(ProcessHandle parent) {
        parent.onExit().thenRun(() -> System.exit(0));
    }

    private synchronized void start(Path ear, int port, int brokerPort) throws IOException, CannotStartException {
        CONSOLE.println("Starting Payara. Its log is " + data.log());
        ServerLog.writeTo(data.log());
        System.setProperty("ferry.dataDirectory", data.broker().toString());
        String brokerAddress = Loopback.ADDRESS + ":" + brokerPort;
        String consoleAddress;
        try {
            payara = EmbeddedPayara.start(port, data.server());
            data.database().makeDefault(payara);
            Recovery.run(payara, ear, data);
            // Only now, so that no client connects to the adapter that recovery deploys for a moment.
            System.setProperty("ferry.listen", brokerAddress);
            consoleAddress = Loopback.ADDRESS + ":" + Loopback.freePort();
            System.setProperty("ferry.http", consoleAddress);
            payara.deploy(ear, "--precompilejsp=true");
        } catch (IOException | SQLException | RuntimeException e) {
            e.printStackTrace();
            throw new CannotStartException(e.getMessage() + "\nSee " + data.log());
        }
        CONSOLE.printf("""

                The samples are at http://localhost:%d/ferry-samples/
                Their broker is at ferry://%s
                Its console is at http://%s/
                Their data is kept in %s
                Press Ctrl-C to stop.

                """, port, brokerAddress, consoleAddress, data.root());
    }

    private synchronized void stop() {
        if (payara != null) {
            payara.close();
            CONSOLE.println("The demo has stopped.");
        }
    }
}
