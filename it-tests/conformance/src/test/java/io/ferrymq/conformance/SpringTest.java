package io.ferrymq.conformance;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jms.connection.JmsTransactionManager;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.jms.listener.SessionAwareMessageListener;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring's template and listener container, over TCP. */
class SpringTest {
    private static final long PATIENCE_SECONDS = 30;

    private final DefaultMessageListenerContainer container = new DefaultMessageListenerContainer();
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private TcpBroker broker;
    private FerryConnectionFactory factory;
    private JmsTemplate template;

    @BeforeEach
    void start(@TempDir Path directory) throws Exception {
        broker = new TcpBroker(directory);
        factory = new FerryConnectionFactory(broker.url());
        template = new JmsTemplate(factory);
        template.setReceiveTimeout(SECONDS.toMillis(PATIENCE_SECONDS));
        container.setConnectionFactory(factory);
        container.setReceiveTimeout(100);
        container.setRecoveryInterval(100);
    }

    @AfterEach
    void stop() {
        container.shutdown();
        factory.close();
        broker.close();
    }

    @Test
    void theTemplateConvertsSendsAndSelects() {
        template.convertAndSend("orders", Map.of("quantity", 3));
        template.convertAndSend("orders", "urgent", message -> {
            message.setBooleanProperty("rush", true);
            return message;
        });

        assertThat(template.receiveSelectedAndConvert("orders", "rush")).isEqualTo("urgent");
        assertThat(template.receiveAndConvert("orders")).isEqualTo(Map.of("quantity", 3));
    }

    @Test
    void theTemplateFollowsSpringsTransactions() {
        TransactionTemplate transactions = new TransactionTemplate(new JmsTransactionManager(factory));
        transactions.executeWithoutResult(transaction -> {
            template.convertAndSend("orders", "rolled back");
            transaction.setRollbackOnly();
        });
        transactions.executeWithoutResult(transaction -> template.convertAndSend("orders", "committed"));

        assertThat(template.receiveAndConvert("orders")).isEqualTo("committed");
        assertThat(depth("orders")).isZero();
    }

    @Test
    void aListenerAnswersTheTemplatesRequest() throws Exception {
        listen((request, session) -> session.createProducer(request.getJMSReplyTo())
                .send(session.createTextMessage("re: " + request.getText())));

        Message reply = template.sendAndReceive("orders", session -> session.createTextMessage("one"));

        assertThat(reply.getBody(String.class)).isEqualTo("re: one");
    }

    @Test
    void aListenerThatThrowsRollsBackWhatItReceivedAndSent() {
        container.setSessionTransacted(true);
        listen((order, session) -> {
            confirm(order, session);
            if (!order.getJMSRedelivered()) {
                throw new IllegalStateException("The first attempt fails.");
            }
        });

        template.convertAndSend("orders", "one");

        assertConfirmedOnceOnTheSecondAttempt();
    }

    /** Without Ferry's reconnection, the container makes a new connection itself. */
    @ParameterizedTest
    @ValueSource(strings = {"", "?reconnectTimeout=0"})
    void aTransactionCutByARestartIsDoneAgain(String clientSettings) throws Exception {
        CompletableFuture<Void> restarted = new CompletableFuture<>();
        container.setConnectionFactory(new FerryConnectionFactory(broker.url() + clientSettings));
        container.setSessionTransacted(true);
        listen((order, session) -> {
            confirm(order, session);
            restarted.orTimeout(PATIENCE_SECONDS, SECONDS).join();
        });
        template.convertAndSend("orders", "one");
        await().atMost(PATIENCE_SECONDS, SECONDS).until(() -> !heard.isEmpty());

        broker.restart();
        restarted.complete(null);

        assertConfirmedOnceOnTheSecondAttempt();
    }

    private void listen(SessionAwareMessageListener<TextMessage> listener) {
        container.setDestinationName("orders");
        container.setMessageListener(listener);
        container.afterPropertiesSet();
        container.start();
    }

    private void confirm(TextMessage order, Session session) throws JMSException {
        String attempt = order.getText() + (order.getJMSRedelivered() ? " again" : "");
        session.createProducer(session.createQueue("confirmations")).send(session.createTextMessage(attempt));
        heard.add(attempt);
    }

    private void assertConfirmedOnceOnTheSecondAttempt() {
        assertThat(template.receiveAndConvert("confirmations")).isEqualTo("one again");
        container.shutdown();
        assertThat(heard).containsExactly("one", "one again");
        assertThat(depth("confirmations")).isZero();
        assertThat(depth("orders")).isZero();
    }

    private int depth(String queue) {
        return template.browse(queue, (session, browser) -> {
            Enumeration<?> messages = browser.getEnumeration();
            return Collections.list(messages).size();
        });
    }
}
