package io.ferrymq.container.server;

import static java.util.stream.Collectors.joining;

import io.ferrymq.container.clerks.HurriedClerk;
import io.ferrymq.container.signon.Signer;
import io.ferrymq.harness.EmbeddedPayara;
import io.ferrymq.harness.Loopback;
import io.ferrymq.harness.PayaraException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Everything in the suite that is particular to Payara. Owned by the thread that runs the tests. */
final class Payara implements Server {
    private static final String DEFAULT_ADAPTER_PROPERTY = "com.sun.enterprise.connectors.inbound.ramid";
    /** Each pool is named after its level of transaction support. */
    private static final Map<String, String> POOLS = Map.of(
            Names.XA_FACTORY,
            "XATransaction",
            Names.LOCAL_FACTORY,
            "LocalTransaction",
            Names.UNTRANSACTED_FACTORY,
            "NoTransaction");
    /** For the beans that need what the standard leaves to the server. */
    private static final Map<Class<?>, String> BEAN_DESCRIPTORS =
            Map.of(HurriedClerk.class, "payara/short-timeout.xml", Signer.class, "payara/sign-on.xml");

    private final int port = Loopback.freePort();
    private final Path folder;
    private final EmbeddedPayara payara;
    private final Set<String> configuredAdapters = new HashSet<>();

    Payara(Path folder) {
        this.folder = folder;
        Suite.systemProperties("java:appserver/TransactionManager", 32).forEach(System::setProperty);
        payara = EmbeddedPayara.start(port, folder);
        // Leaves a second phase that failed to recovery at once, instead of retrying it every minute.
        payara.asadmin("set", "configs.config.server-config.transaction-service.retry-timeout-in-seconds=0");
        payara.asadmin(
                "create-jdbc-connection-pool",
                "--datasourceclassname=org.h2.jdbcx.JdbcDataSource",
                "--restype=javax.sql.XADataSource",
                "--property=" + propertyList(Map.of("URL", "jdbc:h2:mem:suite;DB_CLOSE_DELAY=-1")),
                "database");
        payara.asadmin("create-jdbc-resource", "--connectionpoolid=database", Names.XA_DATABASE);
    }

    @Override
    public void deployAdapter(Map<String, String> properties) {
        configureAdapter(Names.ADAPTER, properties);
        payara.deploy(Suite.RAR);
        POOLS.forEach(this::createPool);
    }

    @Override
    public void undeployAdapter() {
        // Undeploying with --cascade leaves some of them behind.
        POOLS.values().forEach(pool -> payara.asadmin("delete-connector-connection-pool", "--cascade=true", pool));
        payara.undeploy(Names.ADAPTER);
        configuredAdapters.remove(Names.ADAPTER);
    }

    @Override
    public void deploy(Archive<?> application) {
        if (application instanceof WebArchive war) {
            war.addAsWebInfResource("payara/glassfish-web.xml", "glassfish-web.xml");
            BEAN_DESCRIPTORS.forEach((bean, descriptor) -> {
                if (war.contains("WEB-INF/classes/" + bean.getName().replace('.', '/') + ".class")) {
                    war.addAsWebInfResource(descriptor, "glassfish-ejb-jar.xml");
                }
            });
        }
        deploy(application, Names.ADAPTER);
    }

    @Override
    public void deployWithOwnAdapter(EnterpriseArchive application, Map<String, String> adapterProperties) {
        String adapter = nameOf(application) + Names.ADAPTER_INSIDE;
        configureAdapter(adapter, adapterProperties);
        deploy(application, adapter);
    }

    @Override
    public void undeploy(Archive<?> application) {
        payara.undeploy(nameOf(application));
        configuredAdapters.remove(nameOf(application) + Names.ADAPTER_INSIDE);
    }

    @Override
    public void recoverTransactions() {
        payara.asadmin("recover-transactions", "server");
    }

    @Override
    public ServerLog watchLog() {
        return new LocalLog();
    }

    @Override
    public URI address() {
        return URI.create("http://" + Loopback.ADDRESS + ":" + port);
    }

    @Override
    public void close() {
        payara.close();
    }

    private void deploy(Archive<?> application, String adapter) {
        System.setProperty(DEFAULT_ADAPTER_PROPERTY, adapter);
        Path file = folder.resolve(application.getName());
        application.as(ZipExporter.class).exportTo(file.toFile(), true);
        try (LocalLog log = new LocalLog()) {
            try {
                payara.deploy(file);
            } catch (PayaraException e) {
                // Of a bean that was refused, Payara says only "see server.log".
                throw new IllegalStateException(e.getMessage() + "\nThe log says:\n" + log.failures(), e);
            }
        }
    }

    /** Undeploying deletes an adapter's configuration, but a failed deployment leaves it. */
    private void configureAdapter(String adapter, Map<String, String> properties) {
        if (!configuredAdapters.add(adapter)) {
            payara.asadmin("delete-resource-adapter-config", adapter);
        }
        payara.asadmin("create-resource-adapter-config", "--property=" + propertyList(properties), adapter);
    }

    private void createPool(String jndiName, String transactionSupport) {
        payara.asadmin(
                "create-connector-connection-pool",
                "--raname=" + Names.ADAPTER,
                "--connectiondefinition=jakarta.jms.ConnectionFactory",
                "--maxpoolsize=" + Names.POOL_SIZE,
                "--transactionsupport=" + transactionSupport,
                transactionSupport);
        payara.asadmin("create-connector-resource", "--poolname=" + transactionSupport, jndiName);
    }

    private static String propertyList(Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue().replaceAll("[:=\\\\]", "\\\\$0"))
                .collect(joining(":"));
    }

    private static String nameOf(Archive<?> application) {
        return application.getName().substring(0, application.getName().lastIndexOf('.'));
    }
}
