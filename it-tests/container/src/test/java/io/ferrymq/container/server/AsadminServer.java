package io.ferrymq.container.server;

import static java.util.stream.Collectors.joining;

import io.ferrymq.container.clerks.HurriedClerk;
import io.ferrymq.container.signon.Signer;
import io.ferrymq.harness.Loopback;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;

/** What Payara and GlassFish share, which is all but how they are run. Owned by the thread that runs the tests. */
abstract class AsadminServer implements Server {
    static final Map<String, String> SYSTEM_PROPERTIES = Suite.systemProperties("java:appserver/TransactionManager");

    private static final String DEPLOY = "Deploy the adapter";
    private static final String DEFAULT = "Make Ferry the default";
    private static final String XA_POOL = "ferry-pool";
    /** Each of the other pools is named after its level of transaction support. */
    private static final Map<String, String> OTHER_POOLS =
            Map.of(Names.LOCAL_FACTORY, "LocalTransaction", Names.UNTRANSACTED_FACTORY, "NoTransaction");
    /** For the beans that need what the standard leaves to the server. */
    private static final Map<Class<?>, String> BEAN_DESCRIPTORS =
            Map.of(HurriedClerk.class, "payara/short-timeout.xml", Signer.class, "payara/sign-on.xml");

    final int port = Loopback.freePort();
    final Path folder;

    private final Page page;
    private final Set<String> configuredAdapters = new HashSet<>();
    private String defaultAdapter;

    AsadminServer(Page page, Path folder) {
        this.page = page;
        this.folder = folder;
    }

    /** Runs what follows {@code asadmin} on a command line, and throws if it fails. */
    abstract void asadmin(String arguments);

    /** Of a bean that was refused, asadmin says only "see server.log", so the failure must quote the log. */
    abstract void deployQuotingTheLog(Path archive);

    /** For a subclass to call once the server runs. */
    final void setUp(String dataSourceClass, Map<String, String> databaseProperties) {
        run(page.block("XA recovery"));
        run(page.block("What an application needs"));
        // Leaves a second phase that failed to recovery at once, instead of retrying it every minute.
        asadmin("set configs.config.server-config.transaction-service.retry-timeout-in-seconds=0");
        asadmin("create-jdbc-connection-pool --datasourceclassname %s --restype javax.sql.XADataSource"
                        .formatted(dataSourceClass)
                + " --property " + propertyList(databaseProperties) + " database");
        asadmin("create-jdbc-resource --connectionpoolid database " + Names.XA_DATABASE);
    }

    @Override
    public void deployAdapter(Map<String, String> properties) {
        configureAdapter(Names.ADAPTER, properties);
        run(page.block(DEPLOY).with("ra/rar/target/ferry.rar", Suite.RAR));
        run(page.block("Connection factories and destinations").with("jms/ferry", Names.XA_FACTORY));
        OTHER_POOLS.forEach((jndiName, level) -> {
            asadmin(
                    "create-connector-connection-pool --raname ferry --connectiondefinition jakarta.jms.ConnectionFactory"
                            + " --transactionsupport " + level + " " + level);
            asadmin("create-connector-resource --poolname " + level + " " + jndiName);
        });
    }

    @Override
    public void undeployAdapter() {
        // Undeploying with --cascade leaves some of them behind.
        asadmin("delete-connector-connection-pool --cascade=true " + XA_POOL);
        OTHER_POOLS.values().forEach(pool -> asadmin("delete-connector-connection-pool --cascade=true " + pool));
        asadmin("undeploy --cascade=true " + Names.ADAPTER);
        configuredAdapters.remove(Names.ADAPTER);
    }

    @Override
    public void deploy(Archive<?> application) {
        Applications.addDescriptor(application, BEAN_DESCRIPTORS, "glassfish-ejb-jar.xml");
        deploy(application, Names.ADAPTER);
    }

    @Override
    public void deployWithOwnAdapter(EnterpriseArchive application, Map<String, String> adapterProperties) {
        String adapter = Applications.nameOf(application) + Names.ADAPTER_INSIDE;
        configureAdapter(adapter, adapterProperties);
        deploy(application, adapter);
    }

    @Override
    public void undeploy(Archive<?> application) {
        asadmin("undeploy --cascade=true " + Applications.nameOf(application));
        configuredAdapters.remove(Applications.nameOf(application) + Names.ADAPTER_INSIDE);
    }

    @Override
    public void withDefaultFactory(Runnable steps) {
        run(page.block(DEFAULT, 1));
        try {
            steps.run();
        } finally {
            run(page.block(DEFAULT, 1).with(XA_POOL, "jms/__defaultConnectionFactory-Connection-Pool"));
        }
    }

    @Override
    public void recoverTransactions() {
        asadmin("recover-transactions server");
    }

    @Override
    public URI address() {
        return Loopback.http(port);
    }

    private void deploy(Archive<?> application, String adapter) {
        if (!adapter.equals(defaultAdapter)) {
            run(page.block(DEFAULT).with("=ferry", "=" + adapter));
            defaultAdapter = adapter;
        }
        deployQuotingTheLog(Applications.export(application, folder));
    }

    /** Undeploying deletes an adapter's configuration, but a failed deployment leaves it. */
    private void configureAdapter(String adapter, Map<String, String> properties) {
        if (!configuredAdapters.add(adapter)) {
            run(page.block(DEPLOY, 2).with(" ferry", " " + adapter));
        }
        Page.Block command = properties.containsKey("url")
                ? page.block("A remote broker").with("'url=ferry\\://127.0.0.1\\:7262'", propertyList(properties))
                : page.block(DEPLOY, 1).with("dataDirectory=/var/lib/ferry", propertyList(properties));
        run(command.with(" ferry\n", " " + adapter));
    }

    private void run(Page.Block block) {
        block.with("asadmin ", "").commands().forEach(this::asadmin);
    }

    private static String propertyList(Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue().replaceAll("[:=\\\\]", "\\\\$0"))
                .collect(joining(":", "'", "'"));
    }
}
