package io.ferrymq.container.server;

import io.ferrymq.harness.EmbeddedPayara;
import io.ferrymq.harness.PayaraException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Embedded Payara, in the JVM of the tests. */
final class LocalPayara extends AsadminServer {
    private static final Pattern WORD = Pattern.compile("'[^']*'|\\S+");

    private final EmbeddedPayara payara;

    LocalPayara(Page page, Path folder) {
        super(page, folder);
        SYSTEM_PROPERTIES.forEach(System::setProperty);
        payara = EmbeddedPayara.start(port, folder);
        setUp("org.h2.jdbcx.JdbcDataSource", Map.of("URL", "jdbc:h2:mem:suite;DB_CLOSE_DELAY=-1"));
    }

    @Override
    void asadmin(String arguments) {
        String[] commandAndRest = arguments.split(" ", 2);
        payara.asadmin(
                commandAndRest[0],
                WORD.matcher(commandAndRest[1])
                        .results()
                        .map(word -> word.group().replace("'", ""))
                        .toArray(String[]::new));
    }

    @Override
    void deployQuotingTheLog(Path archive) {
        try (LocalLog log = watchLog()) {
            try {
                payara.deploy(archive);
            } catch (PayaraException e) {
                throw new IllegalStateException(e.getMessage() + "\nThe log says:\n" + log.failures(), e);
            }
        }
    }

    @Override
    public void deploy(Archive<?> application) {
        if (application instanceof WebArchive war) {
            war.addAsWebInfResource("payara/glassfish-web.xml", "glassfish-web.xml");
        }
        super.deploy(application);
    }

    @Override
    public LocalLog watchLog() {
        return new LocalLog();
    }

    @Override
    public void close() {
        payara.close();
    }
}
