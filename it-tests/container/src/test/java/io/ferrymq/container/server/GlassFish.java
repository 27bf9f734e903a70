package io.ferrymq.container.server;

import io.ferrymq.container.app.Patience;
import io.ferrymq.harness.DomainXml;
import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.regex.Pattern;

/** The distribution of GlassFish, or of Payara, which descends from it. */
final class GlassFish extends AsadminServer implements ManagedServer {
    /** Payara colours the level and the logger. */
    private static final LogFile.Format LOG_FORMAT = new LogFile.Format(
            Pattern.compile("(?s)\\[#\\|[^|]*\\|C(\\w+)C\\|[^|]*\\|C([\\w.]*)C\\|[^|]*\\|\\s*(.*?)\\|#]"
                    .replace("C", "(?:\\e\\[[\\d;]*m)?")),
            Level::parse);

    private final Distribution distribution;
    private final ServerProcess process;
    private final Asadmin asadmin;

    GlassFish(ServerKind kind, Path folder) {
        super(kind.page(), folder);
        distribution = Distribution.unpack(kind + ".zip", folder.resolve("home"));
        int adminPort = Loopback.freePort();
        prepareDomain(distribution.resolve("glassfish/domains/domain1"), adminPort);
        asadmin = new Asadmin(distribution.resolve("glassfish/lib/client/appserver-cli.jar"), adminPort, folder);
        process = new ServerProcess(asadmin.command("start-domain", "--verbose", "domain1"), logFile());
        killAndRestart();
        setUp(
                Postgres.XA_DATA_SOURCE,
                Map.of("URL", Postgres.shared().url(), "user", Postgres.USER, "password", Postgres.PASSWORD));
    }

    @Override
    void asadmin(String arguments) {
        asadmin.run(arguments);
    }

    @Override
    void deployQuotingTheLog(Path archive) {
        LogFile log = watchLog();
        try {
            asadmin("deploy " + archive);
        } catch (IllegalStateException e) {
            // The log arrives through the launcher, a moment later.
            String logged = Patience.await().until(log::text, text -> text.contains("Exception while"));
            throw new IllegalStateException(e.getMessage() + "\nThe log says:\n" + logged, e);
        }
    }

    @Override
    public LogFile watchLog() {
        return new LogFile(logFile(), LOG_FORMAT);
    }

    @Override
    public void killAndRestart() {
        process.kill();
        LogFile log = watchLog();
        process.start(() -> log.text().contains("startup time") && asadmin.succeeds("uptime"));
    }

    @Override
    public void close() {
        asadmin.close();
        process.kill();
        distribution.close();
    }

    private Path logFile() {
        return folder.resolve("server.log");
    }

    private void prepareDomain(Path domain, int adminPort) {
        List<String> options = new ArrayList<>(ServerProcess.SUITE_JVM);
        SYSTEM_PROPERTIES.forEach((name, value) -> options.add("-D" + name + "=" + value));
        DomainXml.closeInstalled(domain.resolve("config/domain.xml"), port, adminPort, options);
        try {
            Files.copy(
                    Postgres.driver(),
                    Applications.copyLibraries(domain.resolve("lib")).resolve("postgresql.jar"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
