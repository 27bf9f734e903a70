package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import jakarta.annotation.PostConstruct;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Times the rows inside {@link WildFly}, once that has started, and then ends its JVM. */
@Singleton
@Startup
public class WildFlyRun {
    static final String DEPLOYMENTS = "standalone/deployments";

    private static final int POLL_MILLIS = 10;

    static Path archiveOf(Row row, Path home) {
        return home.resolve(row.label() + ".jar");
    }

    @PostConstruct
    public void start() {
        new Thread(() -> ChildJvm.exitAfter(WildFlyRun::run), "benchmark").start();
    }

    private static void run() throws Exception {
        Options options = new Options(System.getProperties());
        Path home = Path.of(System.getProperty("jboss.home.dir"));
        Path bean = home.resolve(DEPLOYMENTS).resolve("bean.jar");
        await(bean.resolveSibling(Loads.SESSION_BEANS + ".jar"), ".deployed");
        Loads loads = new Loads(row -> {
            Files.move(Files.copy(archiveOf(row, home), home.resolve("bean.jar")), bean);
            await(bean, ".deployed");
            return () -> {
                Files.delete(bean);
                await(bean, ".undeployed");
                Files.delete(marker(bean, ".undeployed"));
            };
        });
        Trials.run(options, row -> true, loads::of, options.warmUp());
    }

    /** The server's scanner tells what became of an archive by leaving a file beside it. */
    private static void await(Path archive, String outcome) throws IOException, InterruptedException {
        while (!Files.exists(marker(archive, outcome))) {
            if (Files.exists(marker(archive, ".failed"))) {
                throw new IOException(archive.getFileName() + " did not deploy");
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    private static Path marker(Path archive, String outcome) {
        return archive.resolveSibling(archive.getFileName() + outcome);
    }
}
