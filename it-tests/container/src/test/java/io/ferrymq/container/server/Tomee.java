package io.ferrymq.container.server;

import static java.util.stream.Collectors.joining;

import io.ferrymq.container.signon.Signer;
import io.ferrymq.harness.Loopback;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.regex.Pattern;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;

/**
 * Everything in the suite that is particular to TomEE, whose container the module {@code tomee} runs. Owned by the thread
 * that runs the tests.
 */
final class Tomee implements ManagedServer {
    private static final Page PAGE = ServerKind.TOMEE.page();
    private static final String DEFAULT = "Make Ferry the default";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final LogFile.Format LOG_FORMAT =
            new LogFile.Format(Pattern.compile("(?m)^\\S+ (SEVERE|WARNING|INFO) (\\S+) (.*)"), Level::parse);

    private final int port = Loopback.freePort();
    private final Path folder;
    private final ServerProcess process;
    /** In the order of their deployment, to be deployed again after a restart. */
    private final List<Path> deployed = new ArrayList<>();

    Tomee(Path folder) {
        this.folder = folder;
        Path lib = Applications.copyLibraries(folder.resolve("lib"));
        for (String command : PAGE.block("Deploy the adapter")
                .with("/opt/ferry/ferry.rar", Suite.RAR)
                .commands()) {
            ServerProcess.run(new ProcessBuilder("sh", "-c", command).directory(lib.toFile()));
        }
        declare(
                "conf/tomee.xml",
                Applications.resource("tomee/suite.xml")
                        + PAGE.block("XA recovery").text());
        write("conf/system.properties", PAGE.block("Beans").text());
        process = new ServerProcess(command(lib), folder.resolve("console.log"));
        killAndRestart();
    }

    @Override
    public void deployAdapter(Map<String, String> properties) {
        deploy(declare(
                "ferry.xml",
                settings(properties).text()
                        + pool(Names.XA_FACTORY, "xa")
                        + pool(Names.LOCAL_FACTORY, "local")
                        + pool(Names.UNTRANSACTED_FACTORY, "none")
                        + PAGE.block(DEFAULT, 1).text()));
    }

    @Override
    public void undeployAdapter() {
        undeploy(folder.resolve("ferry.xml"));
    }

    @Override
    public void deploy(Archive<?> application) {
        Applications.addDescriptor(application, Map.of(Signer.class, "tomee/sign-on.xml"), "ejb-jar.xml");
        // TomEE unpacks an archive beside it, and would use what it finds there.
        Path unpacked = folder.resolve(Applications.nameOf(application));
        if (Files.exists(unpacked)) {
            Distribution.deleteTree(unpacked);
        }
        deploy(Applications.export(application, folder));
    }

    @Override
    public void deployWithOwnAdapter(EnterpriseArchive application, Map<String, String> adapterProperties) {
        configure(PAGE.block("An adapter inside an EAR")
                .with("ferryRA.dataDirectory = /var/lib/ferry", lines("ferryRA.", adapterProperties)));
        deploy(application);
    }

    @Override
    public void undeploy(Archive<?> application) {
        undeploy(folder.resolve(application.getName()));
    }

    /** A whole TomEE always binds the default, and starts ActiveMQ's broker for it while there is no other factory. */
    @Override
    public void withDefaultFactory(Runnable steps) {
        configure(new Page.Block("openejb.environment.default = true"));
        try {
            steps.run();
        } finally {
            configure(new Page.Block("openejb.environment.default = false"));
        }
    }

    /** TomEE has no recovery, but repeats by itself a commit that failed. */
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
        process.start(() -> log.text().contains("The runner is ready."));
        deployed.forEach(file -> order("deploy", file));
    }

    @Override
    public void close() {
        process.kill();
    }

    private ProcessBuilder command(Path lib) {
        Map<String, Object> properties = new HashMap<>(Suite.systemProperties("java:comp/TransactionManager"));
        properties.put("openejb.home", folder);
        properties.put("openejb.configuration", folder.resolve("conf/tomee.xml"));
        properties.put("openejb.deployments.classpath", false);
        // Without ActiveMQ's broker, TomEE would otherwise read no annotation of the Messaging API.
        properties.put("openejb.embedded", true);
        properties.put(Names.RESOURCE_PREFIX_PROPERTY, "openejb:Resource/");
        properties.put("java.util.logging.SimpleFormatter.format", "%1$tT.%1$tL %4$s %3$s %5$s%6$s%n");
        properties.put("sun.net.httpserver.nodelay", true);
        properties.put("suite.database", Postgres.shared().url());
        properties.put("suite.databaseUser", Postgres.USER);

        List<String> command = new ArrayList<>(List.of(ServerProcess.JAVA, "-Xmx768m"));
        command.addAll(ServerProcess.jvmOptions(properties));
        String classPath = String.join(
                File.pathSeparator,
                System.getProperty("suite.tomee") + "/*",
                lib + "/*",
                Postgres.driver().toString());
        command.addAll(List.of("-cp", classPath, "io.ferrymq.tomee.Runner", Integer.toString(port)));
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    private static Page.Block settings(Map<String, String> properties) {
        if (Suite.areRemote(properties)) {
            return PAGE.block("A remote broker")
                    .with("= app", "= " + properties.get("user"))
                    .with("= secret", "= " + properties.get("password"))
                    .with("ferry://127.0.0.1:7262", properties.get("url").replace("&", "&amp;"));
        }
        return PAGE.block("An embedded broker").with("dataDirectory = /var/lib/ferry", lines("", properties));
    }

    private static String lines(String prefix, Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(property -> prefix + property.getKey() + " = " + property.getValue())
                .collect(joining("\n"));
    }

    private void configure(Page.Block systemProperties) {
        order("configure", write("more.properties", systemProperties.text()));
    }

    private static String pool(String id, String transactionSupport) {
        Page.Block pool =
                PAGE.block(DEFAULT).with("= xa", "= " + transactionSupport).with("jms/ferry", id);
        return (id.equals(Names.XA_FACTORY) ? pool : pool.with("aliases=\"comp/DefaultJMSConnectionFactory\"", ""))
                .text();
    }

    private void deploy(Path file) {
        order("deploy", file);
        deployed.add(file);
    }

    private void undeploy(Path file) {
        deployed.remove(file);
        order("undeploy", file);
    }

    private void order(String action, Path file) {
        HttpRequest request = HttpRequest.newBuilder(address().resolve("/-/" + action))
                .POST(HttpRequest.BodyPublishers.ofString(file.toString()))
                .build();
        HttpResponse<String> response =
                HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        if (response.statusCode() != 200) {
            throw new IllegalStateException("TomEE cannot " + action + " " + file + ": " + response.body());
        }
    }

    private Path declare(String name, String declarations) {
        return write(name, "<tomee>\n" + declarations + "</tomee>\n");
    }

    private Path write(String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
