package io.ferrymq.container;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Journal;
import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.app.Rows;
import io.ferrymq.container.clerks.BeanManagedClerk;
import io.ferrymq.container.clerks.Clerk;
import io.ferrymq.container.clerks.Ending;
import io.ferrymq.container.clerks.HurriedClerk;
import io.ferrymq.container.clerks.NotSupportedClerk;
import io.ferrymq.container.clerks.RequiredClerk;
import io.ferrymq.container.clerks.Veto;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of a receipt, a send and a database row, for each kind of demarcation and each way to end. */
@ArquillianTest
public class TransactionsIT {

    /** The attempts that the bean made at one message, and those whose send and whose row were kept. */
    private record Attempts(List<Integer> made, List<Integer> sent, List<Integer> inserted) {}

    private static final Attempts FIRST_KEPT = new Attempts(List.of(1), List.of(1), List.of(1));
    private static final Attempts FIRST_UNDONE_SECOND_KEPT = new Attempts(List.of(1, 2), List.of(2), List.of(2));
    private static final Attempts FIRST_UNDONE_BUT_CONSUMED = new Attempts(List.of(1), List.of(), List.of());
    private static final Attempts BOTH_KEPT = new Attempts(List.of(1, 2), List.of(1, 2), List.of(1, 2));

    private static final AtomicBoolean TIMEOUTS_BEGUN = new AtomicBoolean();

    @Deployment
    public static WebArchive application() {
        return Archives.withCdi(Archives.war("transactions").addPackage(Clerk.class.getPackage()));
    }

    @BeforeEach
    void createTable() {
        Rows.createTable();
    }

    @Test
    void commitKeepsReceiptSendAndRow() {
        assertThat(attempts(RequiredClerk.QUEUE, Ending.COMMIT)).isEqualTo(FIRST_KEPT);
    }

    @Test
    void setRollbackOnlyUndoesReceiptSendAndRow() {
        assertThat(attempts(RequiredClerk.QUEUE, Ending.ROLLBACK_ONLY)).isEqualTo(FIRST_UNDONE_SECOND_KEPT);
    }

    @Test
    void exceptionUndoesReceiptSendAndRow() {
        assertThat(attempts(RequiredClerk.QUEUE, Ending.EXCEPTION)).isEqualTo(FIRST_UNDONE_SECOND_KEPT);
    }

    @Test
    void applicationExceptionKeepsReceiptSendAndRow() {
        assertThat(attempts(RequiredClerk.QUEUE, Ending.APPLICATION_EXCEPTION)).isEqualTo(FIRST_KEPT);
    }

    @Test
    void timeoutUndoesReceiptSendAndRow() {
        Attempts attempts = attemptsAfterTimeout(HurriedClerk.QUEUE);

        // On a busy machine the second attempt may run out of time too.
        int last = attempts.made().size();
        assertThat(last).isGreaterThan(1);
        assertThat(attempts.sent()).containsExactly(last);
        assertThat(attempts.inserted()).containsExactly(last);
    }

    @Test
    void vetoAtPrepareUndoesReceiptSendAndRow() {
        int vetoes = Veto.cast();
        assertThat(attempts(RequiredClerk.QUEUE, Ending.VETO)).isEqualTo(FIRST_UNDONE_SECOND_KEPT);
        assertThat(Veto.cast()).isEqualTo(vetoes + 1);
    }

    @Test
    void beanManagedCommitKeepsSendAndRow() {
        assertThat(attempts(BeanManagedClerk.QUEUE, Ending.COMMIT)).isEqualTo(FIRST_KEPT);
    }

    @Test
    void beanManagedSetRollbackOnlyUndoesSendAndRowButNotTheReceipt() {
        assertThat(attempts(BeanManagedClerk.QUEUE, Ending.ROLLBACK_ONLY)).isEqualTo(FIRST_UNDONE_BUT_CONSUMED);
    }

    @Test
    void beanManagedTimeoutUndoesSendAndRowButNotTheReceipt() {
        assertThat(attemptsAfterTimeout(BeanManagedClerk.QUEUE)).isEqualTo(FIRST_UNDONE_BUT_CONSUMED);
    }

    @Test
    void beanManagedVetoUndoesSendAndRowButNotTheReceipt() {
        int vetoes = Veto.cast();
        assertThat(attempts(BeanManagedClerk.QUEUE, Ending.VETO)).isEqualTo(FIRST_UNDONE_BUT_CONSUMED);
        assertThat(Veto.cast()).isEqualTo(vetoes + 1);
    }

    @Test
    void beanManagedExceptionUndoesSendAndRowAndBringsTheMessageBack() {
        assertThat(attempts(BeanManagedClerk.QUEUE, Ending.EXCEPTION)).isEqualTo(FIRST_UNDONE_SECOND_KEPT);
    }

    @Test
    void beanManagedExceptionAfterCommitKeepsSendAndRowAndBringsTheMessageBack() {
        assertThat(attempts(BeanManagedClerk.QUEUE, Ending.EXCEPTION_AFTER_COMMIT))
                .isEqualTo(BOTH_KEPT);
    }

    @Test
    void beanManagedTransactionLeftOpenIsUndoneAndBringsTheMessageBack() {
        assertThat(attempts(BeanManagedClerk.QUEUE, Ending.LEFT_OPEN)).isEqualTo(FIRST_UNDONE_SECOND_KEPT);
    }

    @Test
    void notSupportedBeanConsumesTheMessageByReturning() {
        assertThat(attempts(NotSupportedClerk.QUEUE, Ending.COMMIT)).isEqualTo(FIRST_KEPT);
    }

    @Test
    void notSupportedExceptionKeepsSendAndRowAndBringsTheMessageBack() {
        assertThat(attempts(NotSupportedClerk.QUEUE, Ending.EXCEPTION)).isEqualTo(BOTH_KEPT);
    }

    /** With no transaction to mark, the container throws from {@code setRollbackOnly}. */
    @Test
    void notSupportedSetRollbackOnlyUndoesNothingAndFailsTheAttempt() {
        assertThat(attempts(NotSupportedClerk.QUEUE, Ending.ROLLBACK_ONLY)).isEqualTo(BOTH_KEPT);
    }

    private static Attempts attempts(String queue, Ending ending) {
        send(queue, ending);
        return awaitAttempts(queue, ending);
    }

    /** Payara looks for timeouts only every ten seconds, so the first test that needs one begins both. */
    private static Attempts attemptsAfterTimeout(String queue) {
        if (!TIMEOUTS_BEGUN.getAndSet(true)) {
            send(HurriedClerk.QUEUE, Ending.TIMEOUT);
            send(BeanManagedClerk.QUEUE, Ending.TIMEOUT);
        }
        return awaitAttempts(queue, Ending.TIMEOUT);
    }

    private static void send(String queue, Ending ending) {
        Post.XA.send(queue, ending.name(), Clerk.LAST + ending);
    }

    /** A clerk has one session, so it is finished with a message once it has been given the next. */
    private static Attempts awaitAttempts(String queue, Ending ending) {
        String last = Clerk.LAST + ending;
        Patience.await()
                .until(() -> Journal.calls(queue).stream()
                        .anyMatch(call -> call.text().equals(last)));

        assertThat(Journal.calls(queue)).allMatch(call -> call.redelivered() == (call.attempt() > 1));
        return new Attempts(
                numbers(ending, Journal.calls(queue).stream().map(Call::label)),
                numbers(ending, Post.XA.texts(Clerk.outputOf(queue)).stream()),
                numbers(ending, Rows.of(queue).stream()));
    }

    private static List<Integer> numbers(Ending ending, Stream<String> labels) {
        String prefix = ending + "#";
        return labels.filter(label -> label.startsWith(prefix))
                .map(label -> Integer.valueOf(label.substring(prefix.length())))
                .toList();
    }
}
