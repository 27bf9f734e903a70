package io.ferrymq.behaviour.bridge;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.network.Rig.PRICES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ferrymq.behaviour.fixture.LogLines;
import io.ferrymq.behaviour.forwarding.Site;
import io.ferrymq.behaviour.http.Web;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.behaviour.security.UsersFile;
import io.ferrymq.faults.FaultyProxy;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.Health;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.admin.RouteInfo.State;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.server.bridge.Bridges;
import java.lang.management.ManagementFactory;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What operators see of a branch's bridge to its headquarters, over a link that the test can break. */
class BridgeStateTest {
    private static final String OF_ORDERS = "{bridge=\"hq\",direction=\"push\",kind=\"queue\",name=\"orders\"}";

    @RegisterExtension
    final Rig branch = new Rig();

    @RegisterExtension
    final LogLines log = new LogLines(Bridges.class.getName());

    private Site hq;
    private FaultyProxy link;

    @BeforeEach
    void startHeadquarters() throws Exception {
        hq = new Site(branch).start();
        link = branch.proxyTo(hq.port());
    }

    @Test
    void messagesWaitThroughAnOutageThatIsShownEverywhereAndLoggedOnce() throws Exception {
        link.refuse();
        Web web = start("", "bridge.hq.push = queue:orders, topic:prices", "bridge.hq.pull = queue:commands");
        Administration operator = operator("");
        branch.direct().given(ORDERS, "a", "b");
        branch.direct().given(PRICES, "c");

        eventually(() -> assertThat(link.attempts()).isGreaterThan(9));
        assertThat(operator.bridges())
                .allMatch(route ->
                        route.state() == State.DOWN && route.lastError().contains(":" + link.port()))
                .extracting(route ->
                        route.backlog() == null ? null : route.backlog().depth())
                .containsExactly(2L, 1L, null);
        assertThat(web.get("/health").body()).contains("WARNING", "bridges that are down: 3");
        assertThat(web.get("/metrics").body())
                .contains("ferry_bridge_up" + OF_ORDERS + " 0.0", "ferry_bridge_waiting_messages" + OF_ORDERS + " 2.0");
        assertThat(routesInJmx()).extracting(route -> route.get("state")).containsExactly("DOWN", "DOWN", "DOWN");

        link.admit();
        eventually(() -> assertThat(operator.bridges())
                .extracting(RouteInfo::state, RouteInfo::forwarded)
                .containsExactly(tuple(State.UP, 2L), tuple(State.UP, 1L), tuple(State.UP, 0L)));
        assertThat(hq.client().contentOf(ORDERS)).containsExactly("a", "b");
        assertThat(operator.health().verdict()).isEqualTo(Health.Verdict.OK);
        eventually(() -> assertThat(web.get("/metrics").body())
                .contains(
                        "ferry_bridge_up" + OF_ORDERS + " 1.0",
                        "ferry_bridge_waiting_messages" + OF_ORDERS + " 0.0",
                        "ferry_bridge_forwarded_total" + OF_ORDERS + " 2.0"));
        assertThat(log.all())
                .filteredOn(line -> line.contains("'queue:orders'"))
                .extracting(line -> line.contains(" is up."))
                .startsWith(false)
                .endsWith(true)
                .hasSizeLessThanOrEqualTo(3);

        link.refuse();
        link.cut();
        eventually(() -> assertThat(operator.overview().bridgeRoutesDown()).isEqualTo(3));
    }

    @Test
    void aRefusedPasswordIsShownNowhereAndAUserSeesOnlyTheRoutesThatItMayObserve() throws Exception {
        UsersFile.add(hq.directory(), "branch", "send=#");
        UsersFile.add(branch.directory(), "clerk", "observe=orders");
        start("?user=branch&password=SECRET", "bridge.hq.push = queue:orders -> north.orders, queue:invoices");
        Administration clerk = operator(UsersFile.credentialsOf("clerk"));

        eventually(() -> assertThat(clerk.bridges()).singleElement().satisfies(route -> {
            assertThat(route.source()).isEqualTo(Address.queue("orders"));
            assertThat(route.lastError()).contains("password");
        }));
        assertThat(clerk.bridges().toString() + log.all()).contains("is down").doesNotContain("SECRET");
    }

    @Test
    void aQueueThatMayNotBeMadeOnFirstUseIsForwardedOnceAnOperatorHasCreatedIt() throws Exception {
        start("", "bridge.hq.push = queue:orders", "queue.#.autoCreate = false");
        Administration operator = operator("");
        assertThat(operator.bridges().get(0).lastError()).contains("autoCreate");

        operator.create(Address.queue("orders"));
        branch.direct().given(ORDERS, "a");

        eventually(() -> assertThat(operator.bridges().get(0).forwarded()).isOne());
    }

    private Web start(String urlSettings, String... lines) throws Exception {
        String config = branch.config("bridge.hq.url = " + link.url() + urlSettings, String.join("\n", lines));
        return Web.start(branch, config, "jmx=true");
    }

    private Administration operator(String credentials) throws Exception {
        return Administration.of(branch.link(branch.url(), credentials));
    }

    private CompositeData[] routesInJmx() throws Exception {
        ObjectName name = new ObjectName("io.ferrymq:type=Broker,dataDirectory="
                + ObjectName.quote(branch.directory().toString()));
        return (CompositeData[]) ManagementFactory.getPlatformMBeanServer().getAttribute(name, "Bridges");
    }
}
