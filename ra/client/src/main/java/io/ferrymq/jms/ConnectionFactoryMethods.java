package io.ferrymq.jms;

import io.ferrymq.protocol.link.Credentials;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import org.jspecify.annotations.Nullable;

/** The many ways to ask a factory for a connection or a context, all in terms of one. */
public abstract class ConnectionFactoryMethods implements QueueConnectionFactory, TopicConnectionFactory {

    protected abstract FerryConnection connect(Domain domain, Credentials credentials) throws JMSException;

    @Override
    public Connection createConnection() throws JMSException {
        return connect(Domain.ANY, Credentials.NONE);
    }

    @Override
    public Connection createConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(Domain.ANY, Credentials.of(user, password));
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return connect(Domain.QUEUES, Credentials.NONE);
    }

    @Override
    public QueueConnection createQueueConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(Domain.QUEUES, Credentials.of(user, password));
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return connect(Domain.TOPICS, Credentials.NONE);
    }

    @Override
    public TopicConnection createTopicConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(Domain.TOPICS, Credentials.of(user, password));
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return createContext(null, null, sessionMode);
    }

    @Override
    public JMSContext createContext(@Nullable String user, @Nullable String password) {
        return createContext(user, password, JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(@Nullable String user, @Nullable String password, int sessionMode) {
        return Errors.unchecked(() -> {
            FerryConnection connection = connect(Domain.ANY, Credentials.of(user, password));
            try {
                return new FerryContext(connection, SessionMode.of(sessionMode, connection.host()));
            } catch (JMSException e) {
                connection.close();
                throw e;
            }
        });
    }
}
