package io.ferrymq.benchmark.container.beans;

import jakarta.annotation.Resource;
import jakarta.ejb.MessageDriven;
import jakarta.jms.MessageListener;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Receives and inserts a row, which takes a commit in two phases. */
@MessageDriven(messageListenerInterface = MessageListener.class)
public class DatabaseBean extends Receiver {
    @Resource(lookup = Names.DATABASE)
    private DataSource database;

    @Override
    protected void process(byte[] body) throws SQLException {
        try (var connection = database.getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO received VALUES (?)")) {
            insert.setBytes(1, body);
            insert.executeUpdate();
        }
    }
}
