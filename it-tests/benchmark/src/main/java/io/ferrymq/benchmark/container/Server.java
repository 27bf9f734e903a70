package io.ferrymq.benchmark.container;

import static java.util.stream.Collectors.joining;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.container.beans.Names;
import io.ferrymq.harness.EmbeddedPayara;
import io.ferrymq.harness.Loopback;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.jboss.shrinkwrap.api.spec.JavaArchive;

/** Embedded Payara, running until this JVM exits, and set up with the commands that its administrator would use. */
final class Server {
    private static final String INBOX = "inbox";
    private static final String OUTBOX = "outbox";
    private static final String STEADY_POOL_SIZE = "--steadypoolsize=16";
    private static final String MAX_POOL_SIZE = "--maxpoolsize=32";

    private final EmbeddedPayara payara =
            EmbeddedPayara.start(Loopback.freePort(), ChildJvm.dataDirectory().resolve("payara"));

    /** Makes the resources that the beans use, and deploys the session beans. */
    void prepareFor(Adapter adapter) {
        createDataSource(Names.DATABASE);
        createConnectionFactory(Names.FACTORY, adapter);
        createQueue(Names.INBOX, INBOX, adapter);
        createQueue(Names.OUTBOX, OUTBOX, adapter);
        deploy(Archives.sessionBeans());
    }

    Loads.Deployment activate(Row row, Adapter adapter) {
        String application = deploy(Archives.messageDrivenBean(row, adapter, INBOX));
        return () -> payara.undeploy(application);
    }

    /** Returns the name of the application. */
    private String deploy(JavaArchive archive) {
        String name = FilenameUtils.getBaseName(archive.getName());
        payara.deploy(Archives.export(archive, ChildJvm.dataDirectory()), "--name=" + name);
        return name;
    }

    void deployAdapter(String name, Path rar, Map<String, String> properties) {
        payara.asadmin("create-resource-adapter-config", asOption(properties), name);
        payara.deploy(rar, "--name=" + name);
    }

    /** As it comes, OpenMQ would listen on every interface: its port mapper, its services and its RMI registry. */
    void enableOpenMq(Map<String, String> brokerProperties) {
        Map<String, String> properties = new HashMap<>(brokerProperties);
        properties.put("imq.hostname", Loopback.ADDRESS);
        properties.put("imq.jmx.enabled", "false");
        payara.asadmin(
                "create-jms-host",
                "--mqhost=" + Loopback.ADDRESS,
                "--mqport=" + Loopback.freePort(),
                "--mquser=admin",
                "--mqpassword=admin",
                asOption(properties),
                "loopback");
        payara.asadmin("set", "server-config.jms-service.default-jms-host=loopback");
        // Payara listens for every host that it knows, and the harness keeps this one's port dead.
        payara.asadmin("delete-jms-host", "nowhere");
        payara.asadmin("set", "server-config.jms-service.type=EMBEDDED");
    }

    private void createConnectionFactory(String jndiName, Adapter adapter) {
        payara.asadmin(
                "create-connector-connection-pool",
                "--raname=" + adapter.name(),
                "--connectiondefinition=jakarta.jms.ConnectionFactory",
                "--transactionsupport=XATransaction",
                STEADY_POOL_SIZE,
                MAX_POOL_SIZE,
                asOption(adapter.factoryProperties()),
                "messaging");
        payara.asadmin("create-connector-resource", "--poolname=messaging", jndiName);
    }

    private void createQueue(String jndiName, String queueName, Adapter adapter) {
        payara.asadmin(
                "create-admin-object",
                "--raname=" + adapter.name(),
                "--restype=jakarta.jms.Queue",
                asOption(Map.of(adapter.queueNameProperty(), queueName)),
                jndiName);
    }

    private void createDataSource(String jndiName) {
        payara.asadmin(
                "create-jdbc-connection-pool",
                "--datasourceclassname=org.h2.jdbcx.JdbcDataSource",
                "--restype=javax.sql.XADataSource",
                STEADY_POOL_SIZE,
                MAX_POOL_SIZE,
                asOption(Map.of("URL", Database.URL, "user", Database.USER, "password", Database.USER)),
                "database");
        payara.asadmin("create-jdbc-resource", "--connectionpoolid=database", jndiName);
    }

    private static String asOption(Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(property -> property.getKey() + "=" + property.getValue().replaceAll("[:=\\\\]", "\\\\$0"))
                .collect(joining(":", "--property=", ""));
    }
}
