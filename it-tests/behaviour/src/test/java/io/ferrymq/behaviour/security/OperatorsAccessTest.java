package io.ferrymq.behaviour.security;

import static io.ferrymq.behaviour.fixture.Refusals.assertRefused;
import static io.ferrymq.protocol.link.BrokerException.Reason.INVALID_DESTINATION;
import static io.ferrymq.protocol.link.BrokerException.Reason.NOT_ALLOWED;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.AuditLines;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.admin.Health;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.JMSContext;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may see and change what, on every kind of link. */
@ParameterizedClass
@ValueSource(strings = {"tcp", "embedded"})
class OperatorsAccessTest {
    private static final BacklogId ORDERS = BacklogId.queue("shop.orders");
    private static final BacklogId WAGES = BacklogId.queue("wages");
    private static final BacklogId AUDIT = BacklogId.durableSubscription("audit", "");

    @RegisterExtension
    final Rig rig = new Rig();

    @RegisterExtension
    final AuditLines audit = new AuditLines();

    private final String link;
    private String url;
    private JMSContext application;

    OperatorsAccessTest(String link) {
        this.link = link;
    }

    @BeforeEach
    void addUsersAndMessages() throws Exception {
        UsersFile.add(rig.directory(), "app", "send=#", "consume=#");
        UsersFile.add(rig.directory(), "monitor", "observe=#");
        UsersFile.add(rig.directory(), "reader", "observe=#", "consume=#");
        UsersFile.add(rig.directory(), "keeper", "administer=shop.#");
        if (link.equals("tcp")) {
            rig.start();
        }
        url = link.equals("tcp") ? rig.url() : "embedded:" + rig.directory();
        application = rig.client(url, UsersFile.credentialsOf("app")).context();
        application.createSharedDurableConsumer(Rig.PRICES, "audit").close();
        application
                .createProducer()
                .send(new FerryQueue("shop.orders"), "order")
                .send(new FerryQueue("wages"), "wage");
    }

    @Test
    void anApplicationSeesNothingButTheHealth() throws Exception {
        Administration app = as("app");

        assertThat(app.backlogs(BacklogQuery.ALL).total()).isZero();
        assertThat(app.topics(Window.FIRST).total()).isZero();
        assertThat(app.health().verdict()).isNotEqualTo(Health.Verdict.FAILING);
        assertRefused(NOT_ALLOWED, "no observe permission for '#'", app::overview);
        assertRefused(NOT_ALLOWED, "no observe permission for '#'", () -> app.connections(Window.FIRST));
        assertRefused(NOT_ALLOWED, "no observe permission for 'wages'", () -> app.backlog(WAGES));
    }

    @Test
    void anObserverSeesFiguresButNoMessageAndChangesNothing() throws Exception {
        Administration monitor = as("monitor");
        List<ThrowingCallable> changes = List.of(
                () -> monitor.create(Address.queue("new")),
                () -> monitor.delete(WAGES),
                () -> monitor.delete(AUDIT),
                () -> monitor.deleteTopic("prices"),
                () -> monitor.pause(WAGES),
                () -> monitor.resume(WAGES),
                () -> monitor.begin(Job.purge(Selection.of(WAGES))));

        changes.forEach(change -> assertRefused(NOT_ALLOWED, "no administer permission", change));

        assertRefused(NOT_ALLOWED, "no consume permission", () -> monitor.message(WAGES, "ID:1", 0));
        assertRefused(NOT_ALLOWED, "no consume permission", () -> monitor.failures(Selection.of(WAGES)));
        assertThat(monitor.overview().depth()).isEqualTo(2);
        assertThat(audit.all())
                .hasSameSizeAs(changes)
                .allMatch(line -> line.matches("'monitor' from HERE: .*: refused\\. .*"));
    }

    @Test
    void anObserverWhoMayConsumeReadsQueuesButNotSubscriptions() throws Exception {
        Administration reader = as("reader");

        assertThat(reader.browse(Selection.of(WAGES), Page.Bookmark.FRONT, 1, 0).messages())
                .hasSize(1);
        assertRefused(NOT_ALLOWED, "no administer permission", () -> reader.message(AUDIT, "ID:1", 0));
    }

    @Test
    void anAdministratorOfSomeDestinationsReachesNoOthers() throws Exception {
        Administration keeper = as("keeper");
        application
                .createProducer()
                .setProperty(DeadLetters.ORIGIN, "wages")
                .send(new FerryQueue("shop.forged"), "raise");

        assertThat(keeper.backlogs(BacklogQuery.ALL).rows())
                .extracting(row -> row.id().name())
                .containsExactly("shop.forged", "shop.orders");
        assertRefused(INVALID_DESTINATION, "that the user 'keeper' may observe", () -> keeper.pause(AUDIT));
        assertRefused(NOT_ALLOWED, "for 'wages'", () -> keeper.begin(Job.move(Selection.of(ORDERS), "wages")));
        assertRefused(NOT_ALLOWED, "for 'wages'", () -> keeper.begin(Job.move(Selection.of(WAGES), "shop.orders")));
        assertThat(keeper.run(Job.redrive(Selection.of(BacklogId.queue("shop.forged"))), progress -> {})
                        .skipReason())
                .contains("no send permission for 'wages'");
        assertThat(keeper.run(Job.move(Selection.of(ORDERS), "shop.later"), progress -> {})
                        .changed())
                .isOne();
    }

    @Test
    void aJobIsItsOwnUsersAlone() throws Exception {
        Administration keeper = as("keeper");
        long job = keeper.begin(Job.purge(Selection.of(ORDERS))).jobId();

        assertRefused(INVALID_DESTINATION, "another user's", () -> as("monitor").advance(job));
        as("monitor").cancel(job);

        assertThat(keeper.advance(job).changed()).isOne();
    }

    @Test
    void onlyAnAdministratorDecidesABranchAndItsOwnerMayForgetThat() throws Exception {
        TestXid xid = new TestXid("a", "b");
        XAResource resource = rig.client(url, UsersFile.credentialsOf("app"))
                .branchThatSent(xid, new FerryQueue("shop.orders"), "in doubt");
        resource.prepare(xid);

        assertThat(as("app").branches(Window.FIRST).total()).isZero();
        assertRefused(NOT_ALLOWED, "no administer permission", () -> as("app").decide("4660:61:62", true));
        as("keeper").decide("4660:61:62", true);
        assertRefused(NOT_ALLOWED, "belongs to another user", () -> as("reader").forget("4660:61:62"));
        resource.forget(xid);

        assertThat(as("monitor").branches(Window.FIRST).total()).isZero();
    }

    private Administration as(String user) throws BrokerException {
        return Administration.of(rig.link(url, UsersFile.credentialsOf(user)));
    }
}
