package io.ferrymq.container.server;

import io.ferrymq.container.app.Patience;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The distribution of GlassFish, or of Payara, which descends from it. */
final class GlassFish extends AsadminServer implements ManagedServer {
    private final Domain domain;

    GlassFish(ServerKind kind, Path folder) {
        super(kind.page(), folder);
        domain = new Domain(kind, folder, port, SYSTEM_PROPERTIES);
        addLibraries();
        domain.start();
        setUp(
                Postgres.XA_DATA_SOURCE,
                Map.of("URL", Postgres.shared().url(), "user", Postgres.USER, "password", Postgres.PASSWORD));
    }

    @Override
    void asadmin(String arguments) {
        domain.asadmin.run(arguments);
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
        return domain.watchLog();
    }

    @Override
    public void killAndRestart() {
        domain.start();
    }

    @Override
    public void close() {
        domain.close();
    }

    private void addLibraries() {
        try {
            Files.copy(
                    Postgres.driver(),
                    Applications.copyLibraries(domain.resolve("lib")).resolve("postgresql.jar"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
