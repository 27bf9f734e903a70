package io.ferrymq.container.server;

import io.ferrymq.harness.DomainXml;
import io.ferrymq.harness.Loopback;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.regex.Pattern;

/** The default domain of a freshly unpacked Payara or GlassFish, on loopback. Owned by the thread that runs the tests. */
final class Domain implements AutoCloseable {
    /** Payara colours the level and the logger. */
    private static final LogFile.Format LOG_FORMAT = new LogFile.Format(
            Pattern.compile("(?s)\\[#\\|[^|]*\\|C(\\w+)C\\|[^|]*\\|C([\\w.]*)C\\|[^|]*\\|\\s*(.*?)\\|#]"
                    .replace("C", "(?:\\e\\[[\\d;]*m)?")),
            Level::parse);

    final Distribution distribution;
    final Asadmin asadmin;
    private final Path logFile;
    private final ServerProcess process;

    /** Starts no server yet. */
    Domain(ServerKind kind, Path folder, int httpPort, Map<String, String> systemProperties) {
        distribution = Distribution.unpack(kind + ".zip", folder.resolve("home"));
        logFile = folder.resolve("server.log");
        int adminPort = Loopback.freePort();
        List<String> options = ServerProcess.jvmOptions(systemProperties);
        DomainXml.closeInstalled(resolve("config/domain.xml"), httpPort, adminPort, options);
        asadmin = new Asadmin(distribution.resolve("glassfish/lib/client/appserver-cli.jar"), adminPort, folder);
        process = new ServerProcess(asadmin.command("start-domain", "--verbose", "domain1"), logFile);
    }

    Path resolve(String path) {
        return distribution.resolve("glassfish/domains/domain1").resolve(path);
    }

    /** Runs a page's {@code asadmin} commands. */
    void run(Page.Block block) {
        block.with("asadmin ", "").commands().forEach(asadmin::run);
    }

    /** Where application clients look names up. */
    String iiopPort() {
        String name = "configs.config.server-config.iiop-service.iiop-listener.orb-listener-1.port";
        return asadmin.run("get " + name).replaceFirst("(?s).*\\.port=(\\d+).*", "$1");
    }

    LogFile watchLog() {
        return new LogFile(logFile, LOG_FORMAT);
    }

    /** Kills the server first, if it runs. */
    void start() {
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
}
