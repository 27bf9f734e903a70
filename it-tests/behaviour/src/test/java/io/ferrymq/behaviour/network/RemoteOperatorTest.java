package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Refusals.assertRefused;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.protocol.link.BrokerException.Reason.OUTCOME_UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.faults.CommandCode;
import io.ferrymq.protocol.admin.AdministeredLink;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.wire.Command;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The administration interface on a connection that gets lost, or that a broken client makes. */
class RemoteOperatorTest extends BehindProxy {
    @Test
    void aLostQuestionIsAskedAgainAndALostChangeIsNeverGuessedAt() throws Exception {
        Administration operator = Administration.of(link());

        CompletableFuture<Void> change = proxy.cutBeforeReplyTo(CommandCode.ADMINISTER);
        assertRefused(OUTCOME_UNKNOWN, "may or may not", () -> operator.create(Address.queue("orders")));
        CompletableFuture<Void> question = proxy.cutBeforeReplyTo(CommandCode.ADMINISTER);

        assertThat(operator.backlogs(BacklogQuery.ALL).total()).isOne();
        assertThat(List.of(change, question)).allMatch(CompletableFuture::isDone);
    }

    @Test
    void aBeanInAnotherServerIsListedAgainAfterTheBrokerRestarts() throws Exception {
        AdministeredLink server = (AdministeredLink) link();
        server.openFeed(
                new FeedRequest(
                        Address.queue("orders"),
                        "",
                        SubscriptionTerms.PLAIN,
                        RetryPolicy.AT_ONCE,
                        Ordering.PARALLEL,
                        false),
                () -> {});
        BeanReport report =
                new BeanReport("shop.Orders", BeanReport.State.PROBING, 1, 16, 7, 3, 1.5, 20, "shop.Late", 1234);
        Administration operator = Administration.of(link());

        server.reportBean(report);
        eventually(
                () -> assertThat(operator.beans()).extracting(BeanInfo::report).containsExactly(report));
        rig.stop();
        rig.start();

        eventually(
                () -> assertThat(operator.beans()).extracting(BeanInfo::report).containsExactly(report));
        assertThat(operator.health().findings()).anyMatch(finding -> finding.contains("paused after failures: 1"));
    }

    @Test
    void onlyTheInterfacesOwnMethodsCanBeCalledAndOnlyWithSoundArguments() throws Exception {
        ByteBuffer nothing = ByteBuffer.allocate(0);
        try (RawClient client = new RawClient(rig.port())) {
            client.logIn();

            for (String method : List.of("close", "getClass", "run", "of")) {
                assertThat(client.refusalOf(new Command.Administer(method, nothing)))
                        .contains("no operation '" + method);
            }
            client.write(RawClient.frame(99, new Command.Administer("pause", nothing)));
            client.assertClosedBecauseOf("malformed");
        }
    }

    private Link link() throws BrokerException {
        return rig.link(proxy.url());
    }
}
