package io.ferrymq.benchmark.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.api.BatchListener;
import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Tools;
import io.ferrymq.benchmark.container.beans.Names;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.EmptyAsset;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.JavaArchive;

/**
 * WildFly as its makers ship it, unpacked afresh and set up for one variant. As in Payara, the benchmark's classes are
 * on the server's own class path, and a {@link WildFlyRun} times the rows from inside.
 */
final class WildFly implements Closeable {
    private static final String CONFIGURATION = "standalone-full.xml";

    private static final String DESCRIPTOR = """
            <jboss:ejb-jar xmlns:jboss="urn:jboss:jakartaee:1.0" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0">
              <enterprise-beans>%s</enterprise-beans>
            </jboss:ejb-jar>
            """;
    private static final String BEAN = """
            <%1$s>
              <ejb-name>%2$s</ejb-name>
              <resource-ref><res-ref-name>%3$s</res-ref-name><lookup-name>java:/%3$s</lookup-name></resource-ref>
              <resource-ref><res-ref-name>%4$s</res-ref-name><lookup-name>java:/%4$s</lookup-name></resource-ref>
            </%1$s>
            """;

    private final Options options;
    private final Variant variant;
    private final List<Row> rows;
    private final Path home;

    WildFly(Options options, Variant variant, List<Row> rows, Path home) {
        this.options = options;
        this.variant = variant;
        this.rows = rows;
        this.home = home;
    }

    void run(Path directory, Duration limit, ObjDoubleConsumer<String> results)
            throws IOException, InterruptedException {
        unpack();
        addArchives();
        configure();
        List<String> flags = new ArrayList<>(options.flags("payaraFlags"));
        // Nothing connects to it, so any free ports will do.
        flags.addAll(List.of("-Djboss.http.port=0", "-Djboss.https.port=0", "-Djboss.management.http.port=0"));
        flags.add("-Djava.net.preferIPv4Stack=true");
        List<String> main = module("org.jboss.as.standalone", "-Djboss.home.dir=" + home, "-c", CONFIGURATION);
        new ChildJvm(variant.label(), options, directory, loader()).run(main, flags, limit, results);
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(home.toFile());
    }

    private void unpack() throws IOException {
        FileUtils.deleteDirectory(home.toFile());
        try (FileSystem zip = FileSystems.newFileSystem(options.path("wildflyZip"));
                Stream<Path> top = Files.list(zip.getPath("/"))) {
            PathUtils.copyDirectory(top.findFirst().orElseThrow(), home);
        }
    }

    private void addArchives() throws IOException {
        JavaArchive classes = ShrinkWrap.create(JavaArchive.class, "benchmark.jar")
                .addPackages(true, Options.class.getPackage())
                .addClass(BatchListener.class);
        Path module = Files.createDirectories(home.resolve("modules/benchmark/main"));
        Archives.export(classes, module);
        FileUtils.copyURLToFile(
                WildFly.class.getResource("wildfly/module.xml"),
                module.resolve("module.xml").toFile());

        Path deployments = home.resolve(WildFlyRun.DEPLOYMENTS);
        Archives.export(
                adapt(Archives.sessionBeans(), "session", Archives.SESSION_BEANS)
                        .addClass(WildFlyRun.class),
                deployments);
        if (variant == Variant.FERRY) {
            Files.copy(options.path("ferryRar"), deployments.resolve("ferry.rar"));
        }
        for (Row row : rows) {
            if (row.work() != Row.Work.SEND) {
                JavaArchive bean = Archives.messageDrivenBean(row, adapter(), "java:/" + Names.INBOX);
                Archives.exportAs(adapt(bean, "message-driven", List.of(row.bean())), WildFlyRun.archiveOf(row, home));
            }
        }
    }

    /** Turns injection on, and gives each bean the names that WildFly looks for in the bean's own environment. */
    private static JavaArchive adapt(JavaArchive archive, String kind, List<Class<?>> beans) {
        String entries = beans.stream()
                .map(bean -> BEAN.formatted(kind, bean.getSimpleName(), Names.FACTORY, Names.OUTBOX))
                .collect(Collectors.joining());
        return archive.addAsManifestResource(EmptyAsset.INSTANCE, "beans.xml")
                .addAsManifestResource(new StringAsset(DESCRIPTOR.formatted(entries)), "jboss-ejb3.xml");
    }

    private Adapter adapter() {
        if (variant == Variant.FERRY) {
            return Adapter.FERRY;
        }
        Map<String, String> activation = variant == Variant.ARTEMIS_TUNED ? Adapter.SMALL_ARTEMIS_WINDOW : Map.of();
        return new Adapter("activemq-ra", "name", "maxSession", activation, Map.of());
    }

    private void configure() throws IOException, InterruptedException {
        List<String> parts = switch (variant) {
            case FERRY -> List.of("common", "ferry");
            case ARTEMIS_TUNED -> List.of("common", "artemis", "artemis-tuned");
            default -> List.of("common", "artemis");
        };
        StringBuilder script = new StringBuilder("embed-server --server-config=" + CONFIGURATION + "\n");
        for (String part : parts) {
            script.append(IOUtils.toString(WildFly.class.getResource("wildfly/" + part + ".cli"), UTF_8));
        }
        Path file = Files.writeString(home.resolve("benchmark.cli"), script);
        List<String> command = new ArrayList<>(List.of(ChildJvm.JAVA, "-XX:TieredStopAtLevel=1", "-cp", loader()));
        command.addAll(module("org.jboss.as.cli", "--file=" + file));
        ProcessBuilder cli = new ProcessBuilder(command);
        cli.environment().put("JBOSS_HOME", home.toString());
        Tools.run(cli);
    }

    private String loader() {
        return home.resolve("jboss-modules.jar").toString();
    }

    private List<String> module(String... nameAndArguments) {
        Stream<String> main = Stream.of(
                "org.jboss.modules.Main", "-mp", home.resolve("modules").toString());
        return Stream.concat(main, Stream.of(nameAndArguments)).toList();
    }
}
