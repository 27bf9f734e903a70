package io.ferrymq.broker.embedded;

import static io.ferrymq.protocol.link.BrokerException.Reason.NOT_ALLOWED;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OwnershipTest extends LinkFixture {
    private static final SubscriptionName AUDIT = new SubscriptionName("", "audit");
    private static final BranchId BRANCH = BranchId.read(ByteBuffer.allocate(16));

    private static final Permissions OWNER = user("owner", Right.SEND, Right.CONSUME);
    private static final Permissions OTHER = user("other", Right.SEND, Right.CONSUME);
    private static final Permissions OPERATOR = user("operator", Right.ADMINISTER);

    @Test
    void aSubscriptionIsForItsOwnerAndForAdministrators() throws BrokerException, IOException {
        subscribe(OWNER, "").close();
        given(PRICES, "kept");
        restart();

        assertRefused(NOT_ALLOWED, () -> subscribe(OTHER, ""));
        assertRefused(NOT_ALLOWED, () -> subscribe(OTHER, "replaced = TRUE"));
        assertRefused(NOT_ALLOWED, () -> linkOf(OTHER).unsubscribe(AUDIT));

        Feed feed = subscribe(OWNER, "");
        assertThat(textOf(feed.fetch().message())).isEqualTo("kept");
        feed.close();
        linkOf(OPERATOR).unsubscribe(AUDIT);
        assertThat(subscribe(OTHER, "").fetch()).isNull();
    }

    @Test
    void aSubscriptionFromBeforeThereWereUsersIsForWhoeverMayConsume() throws BrokerException {
        subscribe(Permissions.OPEN, "").close();
        given(PRICES, "kept");

        assertRefused(NOT_ALLOWED, () -> linkOf(user("sender", Right.SEND)).unsubscribe(AUDIT));
        assertThat(textOf(subscribe(OTHER, "").fetch().message())).isEqualTo("kept");
    }

    @Test
    void aPreparedBranchIsForItsOwnerAndForAdministrators() throws BrokerException, IOException {
        linkOf(OWNER)
                .prepare(BRANCH, UnitOfWork.sending(message(ORDERS, "prepared")))
                .await();
        restart();

        assertThat(linkOf(OTHER).preparedBranches()).isEmpty();
        assertRefused(NOT_ALLOWED, () -> linkOf(OTHER).finish(BRANCH, false));

        assertThat(linkOf(OWNER).preparedBranches()).containsExactly(BRANCH);
        linkOf(OPERATOR).finish(BRANCH, true).await();
        assertThat(contentOf(ORDERS)).containsExactly("prepared");
    }

    private Feed subscribe(Permissions user, String selector) throws BrokerException {
        SubscriptionTerms terms = new SubscriptionTerms(AUDIT, true, true, SubscriptionTerms.NO_ORIGIN);
        return linkOf(user)
                .openFeed(
                        new FeedRequest(PRICES, selector, terms, RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, false),
                        () -> {});
    }

    private static Permissions user(String name, Right... rights) {
        return new Permissions(
                name, Stream.of(rights).collect(Collectors.toMap(right -> right, right -> Permissions.parse("#"))));
    }
}
