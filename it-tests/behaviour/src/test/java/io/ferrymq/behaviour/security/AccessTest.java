package io.ferrymq.behaviour.security;

import static io.ferrymq.behaviour.fixture.Texts.browse;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.behaviour.network.Client;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Queue;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Users and their permissions, which hold on every kind of link. */
@ParameterizedClass
@ValueSource(strings = {"tcp", "embedded"})
class AccessTest {
    private static final TestXid XID = new TestXid("transfer");

    @RegisterExtension
    final Rig rig = new Rig();

    private final String link;
    private String url;

    AccessTest(String link) {
        this.link = link;
    }

    @BeforeEach
    void addUsers() throws Exception {
        UsersFile.add(rig.directory(), "shop", "send=orders, prices.#", "consume=invoices, prices.eu.*");
        UsersFile.add(rig.directory(), "clerk", "send=invoices, TEMP.#", "consume=orders, news");
        UsersFile.add(rig.directory(), "operator", "consume=DLQ.#", "administer=#");
        if (link.equals("tcp")) {
            rig.start();
        }
        url = link.equals("tcp") ? rig.url() : "embedded:" + rig.directory();
    }

    @Test
    void aWrongPasswordAndAnUnknownUserAreRefusedInTheSameWords() {
        assertRefused(rig.client(url, "user=shop", "password=wrong")::context, "no user 'shop' with that password");
        assertRefused(rig.client(url, "user=nobody", "password=wrong")::context, "no user 'nobody' with that password");
    }

    @Test
    void aWrongPasswordIsRefusedAfterTheRightOneHasWorked() {
        as("shop").context();

        assertRefused(rig.client(url, "user=shop", "password=" + UsersFile.passwordOf("clerk"))::context, "password");
    }

    @Test
    void aConnectionWithoutAUserIsRefused() {
        assertRefused(rig.client(url)::context, "needs a user and a password");
    }

    @Test
    void credentialsInTheCallOverrideThoseInTheUrl() {
        JMSContext clerk = rig.closeLater(as("shop").factory().createContext("clerk", UsersFile.passwordOf("clerk")));

        assertRefused(() -> send(clerk, ORDERS, "a"), "'clerk' has no send permission");
    }

    @Test
    void aRemovedUserCannotConnectAndLosingTheFileOpensNothing() throws IOException {
        as("shop").context();

        Files.delete(rig.directory().resolve("users.properties"));

        assertRefused(as("shop")::context, "no user 'shop'");
        assertRefused(rig.client(url)::context, "needs a user");
    }

    @Test
    void sendingInAnyWayNeedsTheSendPermission() {
        JMSContext clerk = as("clerk").context();
        String refusal = "'clerk' has no send permission for 'orders'";

        assertRefused(() -> send(clerk, ORDERS, "persistent"), refusal);
        assertRefused(
                () -> clerk.createProducer()
                        .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                        .send(ORDERS, "not"),
                refusal);
        assertRefused(() -> send(as("clerk").context(JMSContext.SESSION_TRANSACTED), ORDERS, "transacted"), refusal);

        as("shop").given(ORDERS, "allowed");
        assertThat(take(clerk.createConsumer(ORDERS), 1)).containsExactly("allowed");
    }

    @Test
    void consumingAndBrowsingNeedTheConsumePermission() {
        JMSContext shop = as("shop").context();
        String refusal = "'shop' has no consume permission for 'orders'";

        assertRefused(() -> shop.createConsumer(ORDERS), refusal);
        assertRefused(() -> browse(shop, ORDERS), refusal);
    }

    @Test
    void aWildcardSubscriptionMayNotBeWiderThanTheGrant() {
        JMSContext shop = as("shop").context();
        JMSConsumer allowed = shop.createConsumer(new FerryTopic("prices.eu.*"));

        for (String wider : List.of("#", "prices.#", "prices.eu.#", "prices.*.tea", "*.eu.tea")) {
            assertRefused(
                    () -> shop.createConsumer(new FerryTopic(wider)), "no consume permission for '" + wider + "'");
        }

        send(shop, new FerryTopic("prices.eu.tea"), "a");
        assertThat(take(allowed, 1)).containsExactly("a");
    }

    @Test
    void aDeadLetterQueueNeedsAGrantOfItsOwn() {
        Queue deadLetters = new FerryQueue("DLQ.orders");

        assertRefused(
                () -> as("clerk").context().createConsumer(deadLetters), "no consume permission for 'DLQ.orders'");
        assertRefused(() -> as("shop").given(deadLetters, "a"), "no send permission for 'DLQ.orders'");
        assertThat(as("operator").context().createConsumer(deadLetters).receiveNoWait())
                .isNull();
    }

    @Test
    void anotherUsersTemporaryQueueTakesAGrantToSendToAndCannotBeRead() {
        JMSContext owner = as("shop").context();
        TemporaryQueue replies = owner.createTemporaryQueue();

        assertRefused(() -> as("operator").given(replies, "forged"), "no send permission for 'TEMP.");
        assertThatThrownBy(() -> as("clerk").context().createConsumer(replies))
                .isInstanceOf(InvalidDestinationRuntimeException.class);

        as("shop").given(replies, "own");
        as("clerk").given(replies, "granted");
        assertThat(take(owner.createConsumer(replies), 2)).containsExactly("own", "granted");
    }

    @Test
    void aSubscriptionToAForbiddenTopicCanBeNeitherJoinedReplacedNorDeleted() {
        Topic tea = new FerryTopic("prices.eu.tea");
        JMSContext shop = as("shop").context();
        shop.createSharedDurableConsumer(tea, "teas").close();
        send(shop, tea, "a");
        JMSContext clerk = as("clerk").context();
        String refusal = "'clerk' has no consume permission for 'prices.eu.tea'";

        assertRefused(() -> clerk.createSharedDurableConsumer(tea, "teas"), refusal);
        assertRefused(
                () -> clerk.createSharedDurableConsumer(new FerryTopic("news"), "teas"), "belongs to another user");
        assertRefused(() -> clerk.unsubscribe("teas"), "belongs to another user");

        try (JMSConsumer intact = shop.createSharedDurableConsumer(tea, "teas")) {
            assertThat(take(intact, 1)).containsExactly("a");
        }
        as("operator").context().unsubscribe("teas");
    }

    @Test
    void anothersPreparedBranchIsHiddenAndOnlyAnAdministratorMayFinishIt() throws XAException {
        as("shop").branchThatSent(XID, ORDERS, "a").prepare(XID);
        XAResource clerk = as("clerk").xaContext().getXAResource();

        assertThat(TestXid.recover(clerk)).isEmpty();
        assertThatThrownBy(() -> clerk.commit(XID, false)).hasMessageContaining("'clerk' has no administer permission");
        assertThatThrownBy(() -> clerk.rollback(XID)).hasMessageContaining("'clerk' has no administer permission");

        assertThat(as("operator").preparedBranches()).containsExactly(XID);
        as("operator").xaContext().getXAResource().commit(XID, false);
        assertThat(take(as("clerk").context().createConsumer(ORDERS), 1)).containsExactly("a");
    }

    private Client as(String user) {
        return rig.client(url, UsersFile.credentialsOf(user));
    }

    private static void assertRefused(ThrowingCallable call, String reason) {
        assertThatThrownBy(call).isInstanceOf(JMSSecurityRuntimeException.class).hasMessageContaining(reason);
    }
}
