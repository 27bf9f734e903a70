package io.ferrymq.container.server;

import static java.util.stream.Collectors.joining;

import io.ferrymq.container.app.Patience;
import io.ferrymq.container.clerks.HurriedClerk;
import io.ferrymq.container.signon.Signer;
import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.regex.Pattern;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.Filters;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/**
 * Everything in the suite that is particular to Open Liberty, which is run by editing its {@code server.xml} and reading
 * its log. Owned by the thread that runs the tests.
 */
final class Liberty implements ManagedServer {
    private static final Page PAGE = ServerKind.LIBERTY.page();
    private static final String DEPLOY = "Deploy the adapter";
    private static final String BEANS = "Beans";
    private static final String INSIDE = "An adapter inside an EAR";
    private static final String EXAMPLE_DIRECTORY = "dataDirectory=\"/var/lib/ferry\"";
    private static final LogFile.Format LOG_FORMAT = new LogFile.Format(
            Pattern.compile("(?m)^\\[.*?] \\w{8} (?=\\S+ +(\\w) )(\\S+) +\\w (.*)"), level -> switch (level) {
                case "E", "F" -> Level.SEVERE;
                case "W" -> Level.WARNING;
                case "I", "A" -> Level.INFO;
                default -> Level.FINE;
            });

    private static final String SERVER_READY = "CWWKF0011I";
    private static final String CONFIGURATION_APPLIED = "CWWKG001[78]I";
    private static final String APPLICATION_STARTED = "CWWKZ0001I: Application %s started";
    private static final String APPLICATION_FAILED = "CWWKZ00(0[2-5]E|12I)";
    /** Such a bean does not stop its application. */
    private static final String BEAN_REFUSED = "CNTR4015W|J2CA8802E";

    private static final Pattern APPLICATION_STOPPED = Pattern.compile("CWWKZ0009I: The application (\\S+)");
    private static final String APPLICATION_RESTARTED = "CWWKZ0003I: The application %s updated";
    private static final String ADAPTER_INSTALLED = "J2CA7001I";
    private static final String ADAPTER_UNINSTALLED = "J2CA7009I";
    private static final String ADAPTER_FAILED = "BootstrapContextImpl.*The activate method has thrown.*\n";

    private final int port = Loopback.freePort();
    private final Path folder;
    private final Distribution distribution;
    private final ServerProcess process;
    /** The parts of {@code server.xml}, by what they are for. */
    private final Map<String, String> parts = new LinkedHashMap<>();

    Liberty(Path folder) {
        this.folder = folder;
        distribution = Distribution.unpack("liberty.zip", folder.resolve("home"));
        process = new ServerProcess(command(), folder.resolve("console.log"));
        parts.put(
                "server",
                Applications.resource("liberty/suite.xml")
                        + PAGE.block(DEPLOY).text()
                        + PAGE.block(BEANS, 2).text()
                        + PAGE.block("XA recovery").with("10s", "1s").text());
        writeServerXml();
        killAndRestart();
    }

    @Override
    public void deployAdapter(Map<String, String> properties) {
        String adapter = PAGE.block(DEPLOY, 1)
                        .with("/opt/ferry/ferry.rar", Suite.RAR)
                        .with("<jmsActivationSpec", "<jmsActivationSpec maxEndpoints=\"" + Names.ENDPOINT_CAP + "\"")
                        .text()
                + settings(properties).text()
                + pool(Names.XA_FACTORY, "XATransaction")
                + pool(Names.LOCAL_FACTORY, "LocalTransaction")
                + pool(Names.UNTRANSACTED_FACTORY, "NoTransaction");
        add(Suite.RAR.getFileName().toString(), adapter, ADAPTER_INSTALLED);
    }

    @Override
    public void undeployAdapter() {
        remove(Suite.RAR.getFileName().toString(), ADAPTER_UNINSTALLED);
    }

    @Override
    public void deploy(Archive<?> application) {
        deploy(application, Names.ADAPTER, "");
    }

    @Override
    public void deployWithOwnAdapter(EnterpriseArchive application, Map<String, String> adapterProperties) {
        String name = Applications.nameOf(application);
        var definitions =
                new StringAsset(Applications.resource("liberty/own-adapter.xml").replace("APPLICATION", name));
        var withoutCdi = new StringAsset(PAGE.block(INSIDE, 1).text());
        application
                .getAsType(WebArchive.class, Filters.include(".*\\.war"))
                .forEach(war -> war.addAsWebInfResource(withoutCdi, "beans.xml").setWebXML(definitions));
        Page.Block adapter =
                PAGE.block(INSIDE).with("shop", name).with(EXAMPLE_DIRECTORY, attributes(adapterProperties));
        deploy(application, name, adapter.text());
    }

    @Override
    public void undeploy(Archive<?> application) {
        remove(application.getName(), APPLICATION_STOPPED.pattern());
    }

    /** Liberty has no command for it, but repeats by itself a commit that failed. */
    @Override
    public void recoverTransactions() {}

    @Override
    public LogFile watchLog() {
        return new LogFile(folder.resolve("console.log"), LOG_FORMAT);
    }

    @Override
    public URI address() {
        return Loopback.http(port);
    }

    @Override
    public void killAndRestart() {
        process.kill();
        LogFile log = watchLog();
        process.start(() -> has(log, SERVER_READY));
    }

    /** Liberty's recovery has stalled on a log that named the resources of applications that had gone. */
    @Override
    public void forgetPastResources() {
        process.kill();
        Distribution.deleteTree(folder.resolve("servers/defaultServer/tranlog"));
        killAndRestart();
    }

    @Override
    public void close() {
        process.kill();
        distribution.close();
    }

    private ProcessBuilder command() {
        Map<String, Object> properties =
                new HashMap<>(Suite.systemProperties("com.ibm.tx.jta.TransactionManagerFactory"));
        properties.put("suite.port", port);
        properties.put("suite.libraries", Applications.copyLibraries(folder.resolve("libraries")));
        properties.put("suite.driver", Postgres.driver());
        properties.put("suite.database", Postgres.shared().url());
        properties.put("suite.databaseUser", Postgres.USER);
        List<String> options = ServerProcess.jvmOptions(properties);
        options.add("-Xmx768m");

        var command = new ProcessBuilder(distribution.resolve("bin/server").toString(), "run");
        command.environment()
                .putAll(Map.of(
                        "JVM_ARGS",
                        String.join(" ", options),
                        "WLP_USER_DIR",
                        folder.toString(),
                        "WLP_LOGGING_CONSOLE_FORMAT",
                        "simple",
                        "WLP_LOGGING_CONSOLE_LOGLEVEL",
                        "info"));
        return command;
    }

    private void deploy(Archive<?> application, String activationSpec, String more) {
        Applications.addDescriptor(
                application, Map.of(HurriedClerk.class, "liberty/short-timeout.xml"), "ibm-ejb-jar-ext.xml");
        Applications.addDescriptor(application, Map.of(Signer.class, "liberty/sign-on.xml"), "ibm-ejb-jar-bnd.xml");
        String name = Applications.nameOf(application);
        List<ArchivedBean> beans = ArchivedBean.allIn(application);
        Page.Block example = PAGE.block(BEANS).with("/opt/shop.war", Applications.export(application, folder));
        String binding = example.text().replaceAll("(?s).*(<message-driven .*</message-driven>).*", "$1");
        String entry = example.with("id=\"shop\"", "id=\"" + name + "\"")
                .with(
                        "moduleName=\"shop\"",
                        "moduleName="
                                + quoted(beans.isEmpty() ? name : beans.get(0).module()))
                .with(
                        "\"war\"",
                        quoted(application.getName().replaceFirst(".*\\.", "").replace("jar", "ejb")))
                .with(
                        binding,
                        beans.stream()
                                .map(bean -> bind(new Page.Block(binding), bean, activationSpec))
                                .collect(joining("\n")))
                .text();
        if (beans.stream().anyMatch(ArchivedBean::takesBatches)) {
            entry += PAGE.block(BEANS, 1)
                    .with("shop", name)
                    .with("<classloader", "<classloader commonLibraryRef=\"global\"")
                    .text();
        }
        add(application.getName(), entry + more, APPLICATION_STARTED.formatted(name));
    }

    private static String bind(Page.Block example, ArchivedBean bean, String activationSpec) {
        Page.Block binding = example.with("OrderBean", bean.name())
                .with("\"ferry\"", quoted(bean.takesBatches() ? "ferryBatches" : activationSpec));
        boolean bindsDestination = bean.namesDestination() && activationSpec.equals(Names.ADAPTER);
        return (bindsDestination ? binding : binding.with("destination-binding-name=\"asTheBeanSays\"", "")).text();
    }

    private static Page.Block settings(Map<String, String> properties) {
        if (Suite.areRemote(properties)) {
            return PAGE.block("A remote broker")
                    .with("\"app\"", quoted(properties.get("user")))
                    .with("\"secret\"", quoted(properties.get("password")))
                    .with("\"ferry://127.0.0.1:7262\"", quoted(properties.get("url")));
        }
        return PAGE.block("An embedded broker").with(EXAMPLE_DIRECTORY, attributes(properties));
    }

    private static String pool(String jndiName, String transactionSupport) {
        Page.Block pool = PAGE.block("Make Ferry the default")
                .with("XATransaction", transactionSupport)
                .with("jms/ferry", jndiName);
        return (jndiName.equals(Names.XA_FACTORY) ? pool : pool.with("DefaultJMSConnectionFactory", jndiName)).text();
    }

    private static String attributes(Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(property -> property.getKey() + "=" + quoted(property.getValue()))
                .collect(joining(" "));
    }

    private static String quoted(String value) {
        return "\"" + value.replace("&", "&amp;") + "\"";
    }

    private void add(String archive, String part, String success) {
        LogFile log = watchLog();
        parts.put(archive, part);
        applyServerXml();
        Patience.await().until(() -> has(log, String.join("|", success, APPLICATION_FAILED, ADAPTER_FAILED)));
        if (has(log, ADAPTER_FAILED)) {
            // Liberty goes on waiting for the adapter, and applies no other change meanwhile.
            process.kill();
            parts.remove(archive);
            writeServerXml();
            killAndRestart();
        } else if (has(log, APPLICATION_FAILED)) {
            remove(archive, CONFIGURATION_APPLIED);
        } else if (has(log, BEAN_REFUSED)) {
            remove(archive, APPLICATION_STOPPED.pattern());
        } else {
            return;
        }
        throw new IllegalStateException(archive + " did not start. The log says:\n" + log.text());
    }

    private void remove(String archive, String farewell) {
        LogFile log = watchLog();
        parts.remove(archive);
        applyServerXml();
        Patience.await().until(() -> has(log, farewell));
    }

    private void applyServerXml() {
        LogFile log = watchLog();
        writeServerXml();
        Patience.await().until(() -> has(log, CONFIGURATION_APPLIED));
        // An application that has used a resource is restarted when that goes.
        APPLICATION_STOPPED
                .matcher(log.text())
                .results()
                .map(stopped -> stopped.group(1))
                .filter(name -> parts.keySet().stream().anyMatch(archive -> archive.startsWith(name + ".")))
                .forEach(name -> Patience.await().until(() -> has(log, APPLICATION_RESTARTED.formatted(name))));
    }

    /** In one step, so that the server never reads half of it. */
    private void writeServerXml() {
        try {
            Path server = Files.createDirectories(folder.resolve("servers/defaultServer"));
            Path next = Files.writeString(
                    folder.resolve("next.xml"), "<server>\n" + String.join("", parts.values()) + "</server>\n");
            Files.move(next, server.resolve("server.xml"), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean has(LogFile log, String pattern) {
        return Pattern.compile(pattern).matcher(log.text()).find();
    }
}
