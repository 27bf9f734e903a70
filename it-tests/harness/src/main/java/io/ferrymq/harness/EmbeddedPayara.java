package io.ferrymq.harness;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.glassfish.embeddable.CommandResult;
import org.glassfish.embeddable.GlassFish;
import org.glassfish.embeddable.GlassFishException;
import org.glassfish.embeddable.GlassFishProperties;
import org.glassfish.embeddable.GlassFishRuntime;

/**
 * Payara in this JVM, on loopback. Payara keeps static state, so a JVM runs one, and that JVM needs the options in the
 * build's {@code payara.jvm.options} property. Unlike Payara's own embedding API, this one throws when something fails.
 */
public final class EmbeddedPayara implements AutoCloseable {
    private final GlassFishRuntime runtime;
    private final GlassFish server;

    private EmbeddedPayara(GlassFishRuntime runtime, GlassFish server) {
        this.runtime = runtime;
        this.server = server;
    }

    /**
     * Starts a server with nothing deployed. Its transaction log and databases stay in the instance folder for the next
     * start; its configuration does not.
     */
    public static EmbeddedPayara start(int httpPort, Path instanceFolder) {
        // Payara would only log a port that is taken, and carry on without it.
        Loopback.requireFree(httpPort);
        Path root = instanceFolder.toAbsolutePath();
        PayaraJar.furnish(root);
        Path domainXml = DomainXml.write(root.resolve("config/domain.xml"), httpPort);

        var properties = new GlassFishProperties();
        properties.setInstanceRoot(root.toString());
        properties.setConfigFileURI(domainXml.toUri().toString());
        try {
            GlassFishRuntime runtime = GlassFishRuntime.bootstrap();
            GlassFish server = runtime.newGlassFish(properties);
            server.start();
            return new EmbeddedPayara(runtime, server);
        } catch (GlassFishException e) {
            throw new PayaraException("Payara did not start: " + e.getMessage(), e);
        }
    }

    /** Runs an asadmin command and returns what it printed. A warning counts as a failure. */
    public String asadmin(String command, String... arguments) {
        String failed = "asadmin " + command + " " + String.join(" ", arguments) + " failed: ";
        try {
            CommandResult result = server.getCommandRunner().run(command, arguments);
            if (result.getExitStatus() != CommandResult.ExitStatus.SUCCESS) {
                throw new PayaraException(failed + result.getOutput(), result.getFailureCause());
            }
            return result.getOutput();
        } catch (GlassFishException e) {
            throw new PayaraException(failed + e.getMessage(), e);
        }
    }

    /** Deploys an archive, with options of {@code asadmin deploy} such as {@code --name=orders}. */
    public void deploy(Path archive, String... options) {
        Stream<String> arguments = Stream.concat(
                Arrays.stream(options), Stream.of(archive.toAbsolutePath().toString()));
        asadmin("deploy", arguments.toArray(String[]::new));
    }

    /** Undeploys an application, and the resources that were made on its adapter. */
    public void undeploy(String name) {
        asadmin("undeploy", "--cascade=true", name);
    }

    @Override
    public void close() {
        try {
            server.dispose();
            runtime.shutdown();
        } catch (GlassFishException e) {
            throw new PayaraException("Payara did not stop: " + e.getMessage(), e);
        }
    }
}
