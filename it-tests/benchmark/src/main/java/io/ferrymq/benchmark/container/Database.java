package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.measure.Audit;
import io.ferrymq.benchmark.measure.Payloads;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The in-memory H2 database that a bean inserts bodies into. Its table has no key, so that a repeat would show. */
final class Database {
    static final String URL = "jdbc:h2:mem:benchmark";
    static final String USER = "benchmark";

    /** H2 keeps the database for as long as this is open. */
    private final Connection connection = DriverManager.getConnection(URL, USER, USER);

    Database() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE received (body VARBINARY)");
        }
    }

    /** Empties the table, and throws unless it held just these payloads. */
    void verifyHolds(Payloads payloads) throws SQLException {
        Audit audit = new Audit("the database", payloads);
        try (Statement statement = connection.createStatement()) {
            try (ResultSet rows = statement.executeQuery("SELECT body FROM received")) {
                while (rows.next()) {
                    audit.record(rows.getBytes(1));
                }
            }
            statement.execute("TRUNCATE TABLE received");
        }
        audit.verify();
    }
}
