package io.ferrymq.broker.embedded;

import static io.ferrymq.protocol.link.BrokerException.Reason.LIMIT;
import static io.ferrymq.protocol.link.BrokerException.Reason.OUTCOME_UNKNOWN;
import static io.ferrymq.protocol.link.BrokerException.Reason.UNAVAILABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.store.Room;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class AilingDiskTest extends LinkFixture {
    private static final Address INVOICES = Address.queue("invoices");

    @Test
    void aFullDiskRefusesProducersWhileConsumersDrain() throws BrokerException {
        given(ORDERS, "a", "b");
        store.room = Room.NONE;

        assertRefused(LIMIT, () -> given(ORDERS, "refused"));
        link.commit(receiptOfNext(feed(ORDERS, RetryPolicy.AT_ONCE))).await();

        store.room = Room.PLENTY;
        given(ORDERS, "c");
        assertThat(contentOf(ORDERS)).containsExactly("b", "c");
    }

    @Test
    void aNearlyFullDiskStillLetsMessagesBePassedOnOneForOne() throws BrokerException {
        given(ORDERS, "order");
        store.room = Room.ONLY_TO_REPLACE;
        List<Receipt> receipts =
                receiptOfNext(feed(ORDERS, RetryPolicy.AT_ONCE)).receipts();
        EncodedMessage invoice = message(INVOICES, "invoice");

        assertRefused(LIMIT, () -> link.commit(new UnitOfWork(List.of(), List.of(invoice, invoice), receipts)));
        link.commit(new UnitOfWork(List.of(), List.of(invoice), receipts)).await();

        assertThat(contentOf(INVOICES)).containsExactly("invoice");
    }

    @Test
    void onANearlyFullDiskAStagedMessageCommitsOnlyInPlaceOfAnother() throws BrokerException {
        given(ORDERS, "order");
        store.room = Room.ONLY_TO_REPLACE;
        List<Staged> invoice = List.of(link.stage(message(INVOICES, "invoice")));
        List<Receipt> order = receiptOfNext(feed(ORDERS, RetryPolicy.AT_ONCE)).receipts();

        assertRefused(LIMIT, () -> link.commit(new UnitOfWork(invoice, List.of(), List.of())));
        link.commit(new UnitOfWork(invoice, List.of(), order)).await();

        assertThat(contentOf(INVOICES)).containsExactly("invoice");
    }

    @Test
    void aDeadLetterStaysInItsQueueUntilThereIsRoomToMoveIt() throws BrokerException {
        given(ORDERS, "poison");
        Feed feed = feed(ORDERS, ONE_ATTEMPT);

        store.room = Room.NONE;
        link.rollback(receiptOfNext(feed)).await();
        assertThat(contentOf(ORDERS)).containsExactly("poison");

        store.room = Room.PLENTY;
        link.rollback(receiptOfNext(feed)).await();
        assertThat(contentOf(ORDERS)).isEmpty();
        assertThat(contentOf(Address.queue("DLQ.orders"))).containsExactly("poison");
    }

    @Test
    void aSendThatTheStoreMayHaveTakenIsNotCalledRefused() throws BrokerException, IOException {
        store.failsAfterAppending = true;

        assertRefused(OUTCOME_UNKNOWN, () -> given(ORDERS, "in doubt"));
        assertRefused(UNAVAILABLE, () -> given(ORDERS, "refused"));

        restart();
        assertThat(contentOf(ORDERS)).containsExactly("in doubt");
    }
}
