package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Refusals.assertRefused;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.protocol.link.BrokerException.Reason.INVALID_SELECTOR;
import static io.ferrymq.protocol.link.BrokerException.Reason.LIMIT;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.behaviour.network.Parts;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.FailureGroup;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.protocol.admin.MessagePage;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.link.Page.Bookmark;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.StreamMessage;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Reading messages through the administration interface. */
class OperatorsBrowsingTest extends Administered {
    private static final Selection ALL = Selection.of(ORDERS_ID);

    private static final class Tripwire implements Serializable {
        @Serial
        private static final long serialVersionUID = 1;

        @Serial
        private void readObject(ObjectInputStream in) {
            throw new AssertionError("It was deserialized");
        }
    }

    @Test
    void pagesGoThroughWaitingAndDelayedMessagesInOrderAndDisturbNothing() throws Exception {
        JMSContext context = broker.context();
        send(context, ORDERS, "a");
        context.createProducer().setDeliveryDelay(3_600_000).send(ORDERS, "later");
        send(context, ORDERS, "b");
        context.createProducer().setPriority(9).send(ORDERS, "urgent");

        MessagePage first = operator().browse(ALL, Bookmark.FRONT, 3, 10);
        MessagePage second = operator().browse(ALL, requireNonNull(first.next()), 3, 10);

        assertThat(previewsOf(first.messages())).containsExactly("urgent", "a", "later");
        assertThat(first.messages()).extracting(message -> message.dueAt() > 0).containsExactly(false, false, true);
        assertThat(previewsOf(second.messages())).containsExactly("b");
        assertThat(second.next()).isNull();
        assertThat(takeCounted(context.createConsumer(ORDERS), 3)).containsExactly("urgent#1", "a#1", "b#1");
    }

    @Test
    void aSearchGoesBeyondOneStretchAndFindsAMessageByItsId() throws Exception {
        givenNumbered(ORDERS, numbered(2500));
        Selection two = ALL.withSelector("n = 7 OR n = 2400");

        assertThat(operator().browse(two, Bookmark.FRONT, 10, 0).examined()).isLessThan(2400);
        List<MessageInfo> found = messagesIn(two);

        assertThat(previewsOf(found)).containsExactly("7", "2400");
        String id = found.get(1).id();
        assertThat(operator().message(ORDERS_ID, " " + id.substring(3).toUpperCase(Locale.ROOT), 100))
                .isEqualTo(found.get(1));
        assertThat(operator().message(ORDERS_ID, "ID:none", 100)).isNull();
    }

    @Test
    void aMessageShowsItsHeadersAndProperties() throws Exception {
        JMSContext context = broker.context();
        Message sent = context.createMessage();
        context.createProducer()
                .setJMSCorrelationIDAsBytes(new byte[] {1, -1})
                .setJMSReplyTo(INVOICES)
                .setJMSType("order")
                .setProperty("count", 3)
                .setProperty("note", "<b>\n")
                .setPriority(7)
                .setTimeToLive(3_600_000)
                .send(ORDERS, sent);

        MessageInfo shown = messagesIn(ALL).get(0);

        assertThat(shown)
                .extracting(
                        MessageInfo::id,
                        MessageInfo::priority,
                        MessageInfo::expiration,
                        MessageInfo::replyTo,
                        MessageInfo::correlationId,
                        MessageInfo::type)
                .containsExactly(
                        sent.getJMSMessageID(), 7, sent.getJMSExpiration(), Address.queue("invoices"), "01ff", "order");
        assertThat(shown.properties())
                .contains(
                        new MessageInfo.Property("count", "int", "3"),
                        new MessageInfo.Property("note", "string", "<b>\n"));
    }

    @Test
    void everyKindOfBodyHasABoundedPreviewAndNoneIsDeserialized() throws Exception {
        JMSContext context = broker.context();
        StreamMessage stream = context.createStreamMessage();
        stream.writeInt(1);
        stream.writeBytes(new byte[] {10});
        context.createProducer()
                .send(ORDERS, "1234567€")
                .send(ORDERS, new byte[] {1, 2})
                .send(ORDERS, Map.<String, Object>of("a", 1))
                .send(ORDERS, Map.<String, Object>of("a", "x".repeat(1000)))
                .send(ORDERS, stream)
                .send(ORDERS, new Tripwire())
                .send(ORDERS, context.createTextMessage());

        assertThat(operator().browse(ALL, Bookmark.FRONT, 10, 8).messages())
                .extracting(MessageInfo::body)
                .extracting(MessageInfo.Preview::type, MessageInfo.Preview::text, MessageInfo.Preview::complete)
                .containsExactly(
                        tuple(BodyType.TEXT, "1234567", false),
                        tuple(BodyType.BYTES, "0102", true),
                        tuple(BodyType.MAP, "a = 1", true),
                        tuple(BodyType.MAP, "a = xxxx", false),
                        tuple(BodyType.STREAM, "1\n0a", true),
                        tuple(BodyType.OBJECT, "aced000573720033", false),
                        tuple(BodyType.TEXT, "", true));
    }

    @Test
    void aMapThatIsNoMapIsShownAsBytes() throws Exception {
        byte[] body = {127, 0, 0, 0};
        broker.link()
                .send(Parts.messageTo(Address.queue("orders"), Map.of(), BodyType.MAP, body))
                .await();

        assertThat(textsIn(ORDERS_ID)).containsExactly("7f000000");
    }

    @Test
    void aPageOfLargeMessagesIsShort() throws Exception {
        givenNumbered(ORDERS, numbered(4, 600_000));

        MessagePage page = operator().browse(ALL, Bookmark.FRONT, 1000, Administration.MOST_PREVIEW_BYTES);

        assertThat(previewsOf(page.messages())).isEqualTo(numbered(2, 600_000));
        assertThat(page.next()).isNotNull();
    }

    @Test
    void deadLettersAreGroupedByTheClassOfTheirException() throws Exception {
        given(ORDERS, "a", "b", "c", "d");
        failOrders(Receipt.ROLLED_BACK, "java.io.IOException: b: gone", "shop.Outer$Late", "java.io.IOException: d");
        given(new FerryQueue("DLQ.orders"), "no dead letter");
        Selection dead = Selection.of(DEAD_ORDERS_ID);

        assertThat(operator().failures(dead))
                .extracting(FailureGroup::exception, FailureGroup::count, FailureGroup::exampleFailure)
                .containsExactly(
                        tuple("java.io.IOException", 2L, "java.io.IOException: b: gone"),
                        tuple(Receipt.ROLLED_BACK, 1L, Receipt.ROLLED_BACK),
                        tuple("shop.Outer$Late", 1L, "shop.Outer$Late"));
        assertThat(previewsOf(messagesIn(dead.withException("java.io.IOException"))))
                .containsExactly("b", "d");
        assertThat(previewsOf(messagesIn(dead.withException(Receipt.ROLLED_BACK))))
                .containsExactly("a");
    }

    @Test
    void wrongRequestsAreRefusedAndLeaveTheBrokerWell() throws Exception {
        given(ORDERS, "a");

        assertRefused(INVALID_SELECTOR, "selector", () -> messagesIn(ALL.withSelector("n =")));
        assertRefused(LIMIT, "message IDs is 1001", () -> messagesIn(ALL.withIds(numbered(1001))));
        assertRefused(LIMIT, "preview's size is -1", () -> operator().browse(ALL, Bookmark.FRONT, 1, -1));
        assertThat(operator().browse(ALL, new Bookmark(99, -5), 1, 0).messages())
                .hasSize(1);
        assertThat(operator().browse(ALL, Bookmark.END, 1, 0).messages()).isEmpty();
    }
}
