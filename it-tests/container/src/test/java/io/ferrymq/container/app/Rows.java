package io.ferrymq.container.app;

import io.ferrymq.container.server.Names;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** Named lists of texts in an XA database. */
public final class Rows {
    private Rows() {}

    public static void createTable() {
        run("CREATE TABLE IF NOT EXISTS entry (id INT GENERATED ALWAYS AS IDENTITY, list VARCHAR, content VARCHAR)");
    }

    public static void insert(String list, String text) {
        run("INSERT INTO entry (list, content) VALUES (?, ?)", list, text);
    }

    public static List<String> of(String list) {
        return run("SELECT content FROM entry WHERE list = ? ORDER BY id", list);
    }

    private static List<String> run(String sql, String... parameters) {
        try (Connection connection =
                        Post.lookUp(Names.XA_DATABASE, DataSource.class).getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            List<String> texts = new ArrayList<>();
            if (statement.execute()) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    texts.add(rows.getString(1));
                }
            }
            return texts;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
