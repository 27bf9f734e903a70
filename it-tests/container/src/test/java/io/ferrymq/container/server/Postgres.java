package io.ferrymq.container.server;

import static java.nio.file.StandardOpenOption.APPEND;

import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A PostgreSQL cluster of this run's own, on loopback, made with the programs of Debian's package. */
public final class Postgres {
    static final String XA_DATA_SOURCE = "org.postgresql.xa.PGXADataSource";
    static final String DATABASE = "postgres";
    static final String USER = "suite";
    /** The cluster asks for none, but some servers insist on one. */
    static final String PASSWORD = "unchecked";

    private static final Path VERSIONS = Path.of("/usr/lib/postgresql");
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static Postgres shared;

    private final int port = Loopback.freePort();
    /** Not under the build's folder, which the user {@code postgres} may be unable to reach. */
    private final Path cluster = Files.createTempDirectory("ferry-postgres");

    private final Tripwire tripwire = new Tripwire(port);
    private final Path programs = newestPrograms();

    private Postgres() throws IOException {
        if (ROOT) {
            Files.setOwner(
                    cluster,
                    cluster.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
        run("initdb", "--username=" + USER, "--auth=trust", "--no-sync", cluster.toString());
        // Only application servers are killed here, so the database need not sync.
        Files.writeString(cluster.resolve("postgresql.conf"), """
                listen_addresses = '%s'
                port = %d
                unix_socket_directories = ''
                max_prepared_transactions = 100
                fsync = off
                """.formatted(Loopback.ADDRESS, port), APPEND);
        run("pg_ctl", "start", "--pgdata=" + cluster, "--log=" + cluster.resolve("log"));
        Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
    }

    /** Starts it on first use. It is removed when this JVM ends. */
    public static synchronized Postgres shared() {
        try {
            if (shared == null) {
                shared = new Postgres();
            }
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot run PostgreSQL. Is Debian's package postgresql installed?", e);
        }
    }

    static Path driver() {
        return Suite.download("postgresql.jar");
    }

    public Tripwire tripwire() {
        return tripwire;
    }

    int port() {
        return tripwire.port();
    }

    String url() {
        return "jdbc:postgresql://" + Loopback.ADDRESS + ":" + port() + "/" + DATABASE;
    }

    /** Returns the rows of a query, asking no application server. */
    public List<String> query(String sql) {
        return run("psql", "-XAtq", "-h", Loopback.ADDRESS, "-p", "" + port, "-U", USER, "-c", sql, DATABASE)
                .lines()
                .toList();
    }

    private void remove() {
        run("pg_ctl", "stop", "--pgdata=" + cluster, "--mode=immediate");
        Distribution.deleteTree(cluster);
    }

    /** PostgreSQL refuses to run as root. */
    private String run(String program, String... arguments) {
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        return ServerProcess.run(new ProcessBuilder(command).directory(cluster.toFile()));
    }

    private static Path newestPrograms() throws IOException {
        try (Stream<Path> versions = Files.list(VERSIONS)) {
            return versions.max(Comparator.naturalOrder()).orElseThrow().resolve("bin");
        }
    }
}
