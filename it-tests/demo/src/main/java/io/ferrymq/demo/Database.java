package io.ferrymq.demo;

import io.ferrymq.harness.EmbeddedPayara;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The samples' H2 database. */
record Database(Path file) {
    private static final String DEFAULT_POOL = "resources.jdbc-connection-pool.H2Pool.";

    /** Puts this database, with XA, behind the server's default data source. */
    void makeDefault(EmbeddedPayara payara) {
        payara.asadmin("set", DEFAULT_POOL + "res-type=javax.sql.XADataSource");
        payara.asadmin("set", DEFAULT_POOL + "property.URL=" + url());
    }

    void rollBackPreparedTransactions() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url());
                Statement query = connection.createStatement();
                Statement rollback = connection.createStatement();
                ResultSet prepared = query.executeQuery("select transaction_name from information_schema.in_doubt")) {
            while (prepared.next()) {
                rollback.execute("rollback transaction " + rollback.enquoteIdentifier(prepared.getString(1), true));
            }
        }
    }

    /** H2 is to write at each commit, and to stay open while the JVM exits, until the beans are done. */
    private String url() {
        return "jdbc:h2:" + file + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE";
    }
}
