package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.ferrymq.jms.channel.Links;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.ra.inbound.FerryActivationSpec;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** What the broker's operators see of a bean. */
class BeanReportTest extends AdapterFixture {
    @Test
    void aBeanIsListedWithItsCountsAndStateWhileItIsActive() throws Exception {
        TestBean bean = new TestBean();
        bean.rejected = text -> text.equals("poison");
        FerryActivationSpec spec = new FerryActivationSpec();
        spec.setDestination("orders");
        spec.setMaxDeliveryAttempts("1");
        adapter.endpointActivation(bean, spec);
        try (Link link =
                Links.open(BrokerUrl.parse("embedded:" + directory), Credentials.NONE, new CompletableFuture<>())) {
            Administration operator = Administration.of(link);
            assertThat(operator.beans())
                    .extracting(BeanInfo::backlog, info -> info.report().name())
                    .containsExactly(tuple(BacklogId.queue("orders"), TestBean.class.getName()));

            send("orders", "good");
            send("orders", "poison");
            await().untilAsserted(() -> assertThat(operator.beans().get(0).report())
                    .extracting(
                            BeanReport::handled,
                            BeanReport::failed,
                            BeanReport::activeSessions,
                            BeanReport::lastFailure)
                    .containsExactly(1L, 1L, 0, Receipt.ROLLED_BACK));

            ObjectName name = new ObjectName(
                    "io.ferrymq:type=MessageDrivenBean,name=\"io.ferrymq.ra.TestBean\",destination=\"orders\"");
            ManagementFactory.getPlatformMBeanServer().invoke(name, "pause", null, null);
            assertThat(operator.beans().get(0).report().state()).isEqualTo(BeanReport.State.PAUSED);

            adapter.endpointDeactivation(bean, spec);
            assertThat(operator.beans()).isEmpty();
        }
    }
}
