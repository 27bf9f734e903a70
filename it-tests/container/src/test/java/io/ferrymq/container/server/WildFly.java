package io.ferrymq.container.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Patience;
import io.ferrymq.container.clerks.HurriedClerk;
import io.ferrymq.container.signon.Signer;
import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.Filters;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Everything in the suite that is particular to WildFly. Owned by the thread that runs the tests. */
final class WildFly implements ManagedServer {
    private static final Page PAGE = ServerKind.WILDFLY.page();
    private static final String DEPLOY = "Deploy the adapter";
    private static final String DEFAULT = "Make Ferry the default";
    private static final String ADAPTERS = "/subsystem=resource-adapters/resource-adapter=";
    private static final String RAR = "ferry.rar";
    private static final Pattern STARTED = Pattern.compile("WFLYSRV002[56]");
    private static final Pattern NEEDS_THE_ADAPTER = Pattern.compile("jakarta/jms/JMS\\w+Definition|io/ferrymq/api/");
    private static final LogFile.Format LOG_FORMAT = new LogFile.Format(
            Pattern.compile("(?m)^\\S+ \\S+ (\\w+) +\\[(\\S+)] \\(.*?\\) (.*)"), level -> switch (level) {
                case "ERROR", "FATAL" -> Level.SEVERE;
                case "WARN", "WARNING" -> Level.WARNING;
                case "INFO" -> Level.INFO;
                default -> Level.FINE;
            });

    private final int port = Loopback.freePort();
    private final int managementPort = Loopback.freePort();
    private final int recoveryPort = Loopback.freePort();
    private final Path folder;
    private final Distribution distribution;
    private final ProcessBuilder command;
    private final ServerProcess process;
    private final JbossCli cli;
    /** The entries in the resource-adapters subsystem, by their archives. */
    private final Map<String, List<String>> entries = new HashMap<>();

    WildFly(Path folder) {
        this.folder = folder;
        distribution = Distribution.unpack("wildfly.zip", folder.resolve("home"));
        command = command();
        process = new ServerProcess(command, folder.resolve("console.log"));
        cli = new JbossCli(distribution.resolve("bin/client/jboss-cli-client.jar"), managementPort);
        start();
        addDatabase();
        addWhatTheTestsNeed();
        cli.run(PAGE.block("Prepare the server"));
        cli.run(PAGE.block(DEFAULT));
    }

    @Override
    public void deployAdapter(Map<String, String> properties) {
        // An entry has one level of transaction support.
        addEntry(Names.ADAPTER, RAR, "XATransaction", Names.XA_FACTORY, properties);
        addEntry("local", RAR, "LocalTransaction", Names.LOCAL_FACTORY, properties);
        addEntry("untransacted", RAR, "NoTransaction", Names.UNTRANSACTED_FACTORY, properties);
        cli.run(ADAPTERS + "local/connection-definitions=byContainer:add(jndi-name=java:/jms/byContainer,"
                + " class-name=io.ferrymq.ra.outbound.FerryManagedConnectionFactory,"
                + " elytron-enabled=true, authentication-context=container)");
        deploy(RAR, () -> cli.run(PAGE.block(DEPLOY, 1).with("ra/rar/target/ferry.rar", Suite.RAR)));
    }

    @Override
    public void undeployAdapter() {
        undeploy(RAR);
    }

    @Override
    public void deploy(Archive<?> application) {
        Applications.addDescriptor(application, Map.of(Signer.class, "wildfly/sign-on.xml"), "jboss-ejb3.xml");
        // A delivery has the server's timeout, whatever its bean says.
        int timeoutSeconds = Applications.has(application, HurriedClerk.class) ? 8 : 300;
        cli.run("/subsystem=transactions:write-attribute(name=default-timeout, value=" + timeoutSeconds + ")");
        if (application instanceof WebArchive war && needsTheAdaptersClasses(war)) {
            war.setManifest(
                    new StringAsset(PAGE.block("What an application needs").text()));
        }
        deploy(application.getName(), () -> cli.run("deploy " + Applications.export(application, folder)));
    }

    @Override
    public void deployWithOwnAdapter(EnterpriseArchive application, Map<String, String> adapterProperties) {
        String name = Applications.nameOf(application);
        addEntry(name, application.getName() + "#" + RAR, "XATransaction", "jms/" + name, adapterProperties);
        var binding = new StringAsset(
                PAGE.block("An adapter inside an EAR").with("shop", name).text());
        application
                .getAsType(WebArchive.class, Filters.include(".*\\.war"))
                .forEach(war -> war.addAsWebInfResource(binding, "jboss-ejb3.xml"));
        deploy(application);
    }

    @Override
    public void undeploy(Archive<?> application) {
        undeploy(application.getName());
    }

    /** Only for a while, because WildFly stops every application when the default factory goes. */
    @Override
    public void withDefaultFactory(Runnable steps) {
        cli.run(PAGE.block(DEFAULT, 1).with("jms/ferry", Names.XA_FACTORY));
        try {
            steps.run();
        } finally {
            cli.run("/subsystem=ee/service=default-bindings:undefine-attribute(name=jms-connection-factory)");
        }
    }

    /** WildFly has no command for it, but its transaction manager takes orders on a socket. */
    @Override
    public void recoverTransactions() {
        try (Socket listener = new Socket(InetAddress.getLoopbackAddress(), recoveryPort)) {
            listener.setSoTimeout((int) Patience.LIMIT.toMillis());
            listener.getOutputStream().write("SCAN\n".getBytes(UTF_8));
            assertThat(listener.getInputStream().readNBytes(4)).asString(UTF_8).isEqualTo("DONE");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public LogFile watchLog() {
        return new LogFile(folder.resolve("server.log"), LOG_FORMAT);
    }

    @Override
    public URI address() {
        return Loopback.http(port);
    }

    /** Shortens the two minutes between rounds of recovery. */
    @Override
    public void killAndRestart() {
        process.kill();
        String option = PAGE.block("XA recovery", 1).with("=10", "=2").text().strip();
        command.environment().merge("JAVA_OPTS", " " + option, String::concat);
        start();
    }

    @Override
    public void close() {
        process.kill();
        distribution.close();
    }

    private void start() {
        LogFile log = watchLog();
        process.start(() -> STARTED.matcher(log.text()).find());
        cli.connect();
    }

    private ProcessBuilder command() {
        Map<String, Object> properties = new HashMap<>(Suite.systemProperties("java:jboss/TransactionManager"));
        properties.put("user.home", folder);
        properties.put("jboss.server.log.dir", folder);
        properties.put("jboss.http.port", port);
        properties.put("jboss.https.port", Loopback.freePort());
        properties.put("jboss.management.http.port", managementPort);
        properties.put("RecoveryEnvironmentBean.recoveryBackoffPeriod", 1);
        properties.put("JTAEnvironmentBean.orphanSafetyInterval", 3000);
        List<String> options = ServerProcess.jvmOptions(properties);
        options.add("-Xmx768m -Djava.net.preferIPv4Stack=true");

        // Nodes share the database, so each needs a name of its own.
        String line = PAGE.block("XA recovery").with("node1", "node" + port).text();
        var script = new ProcessBuilder("sh", "-c", line)
                .directory(distribution.home().toFile());
        script.environment().put("JAVA_OPTS", String.join(" ", options));
        return script;
    }

    private void addWhatTheTestsNeed() {
        """
                /subsystem=ee/global-directory=libraries:add(path="%s")
                /subsystem=ee:write-attribute(name=global-modules, value=[{name=jdk.jfr}])
                /subsystem=elytron/authentication-configuration=container:add(authentication-name=%s, \
                credential-reference={clear-text=%s})
                /subsystem=elytron/authentication-context=container:add(\
                match-rules=[{authentication-configuration=container}])
                /subsystem=ejb3/strict-max-bean-instance-pool=capped:add(max-pool-size=%d)
                /subsystem=ejb3:write-attribute(name=default-mdb-instance-pool, value=capped)
                /socket-binding-group=standard-sockets/socket-binding=txn-recovery-environment:write-attribute(\
                name=port, value=%d)
                /subsystem=transactions:write-attribute(name=recovery-listener, value=true)
                """.formatted(
                        Applications.copyLibraries(folder.resolve("libraries")),
                        Account.CONTAINER.user(),
                        Account.CONTAINER.password(),
                        Names.ENDPOINT_CAP,
                        recoveryPort)
                .lines()
                .forEach(cli::run);
    }

    private void addDatabase() {
        cli.run("deploy " + Postgres.driver());
        cli.run("xa-data-source add --name=database --jndi-name=java:/%s --driver-name=%s --xa-datasource-class=%s"
                        .formatted(Names.XA_DATABASE, Postgres.driver().getFileName(), Postgres.XA_DATA_SOURCE)
                + " --user-name=%s --password=%s --xa-datasource-properties={URL=>\"%s\"}"
                        .formatted(
                                Postgres.USER,
                                Postgres.PASSWORD,
                                Postgres.shared().url()));
    }

    private static boolean needsTheAdaptersClasses(WebArchive war) {
        return war
                .getContent(Filters.include("/WEB-INF/classes/io/ferrymq/container/\\w+/.*\\.class"))
                .values()
                .stream()
                .anyMatch(node -> {
                    try (InputStream content = node.getAsset().openStream()) {
                        return NEEDS_THE_ADAPTER
                                .matcher(new String(content.readAllBytes(), ISO_8859_1))
                                .find();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    private void deploy(String deployment, Runnable command) {
        try {
            command.run();
        } catch (IllegalStateException e) {
            removeEntries(deployment);
            throw e;
        }
    }

    private void undeploy(String deployment) {
        cli.run("undeploy " + deployment);
        removeEntries(deployment);
    }

    private void addEntry(String name, String archive, String level, String factory, Map<String, String> properties) {
        entries.computeIfAbsent(archive.replaceFirst("#.*", ""), deployment -> new ArrayList<>())
                .add(name);
        Page.Block entry = PAGE.block(DEPLOY)
                .with("archive=" + RAR, "archive=\"" + archive + "\"")
                .with("XATransaction", level)
                .with("=pool:", "=" + name + "-pool:")
                .with("jms/ferry", factory)
                .with("=app", "=" + Account.ADAPTER.user())
                .with("=secret", "=" + Account.ADAPTER.password());
        Stream.concat(Stream.of(entry), settings(properties))
                .forEach(block -> cli.run(block.with(ADAPTERS + "ferry", ADAPTERS + name)));
    }

    private static Stream<Page.Block> settings(Map<String, String> properties) {
        if (Suite.areRemote(properties)) {
            return Stream.of(PAGE.block("A remote broker")
                    .with("=app", "=" + properties.get("user"))
                    .with("=secret", "=" + properties.get("password"))
                    .with("ferry://127.0.0.1:7262", properties.get("url")));
        }
        return properties.entrySet().stream()
                .map(property -> PAGE.block("An embedded broker")
                        .with("dataDirectory", property.getKey())
                        .with("/var/lib/ferry", property.getValue()));
    }

    private void removeEntries(String deployment) {
        entries.getOrDefault(deployment, List.of()).forEach(name -> cli.run(ADAPTERS + name + ":remove"));
        entries.remove(deployment);
    }
}
