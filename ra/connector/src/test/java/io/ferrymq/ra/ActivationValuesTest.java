package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ferrymq.ra.inbound.FerryActivationSpec;
import java.lang.management.ManagementFactory;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values reach the adapter here as they were written, whereas a server may expand some itself. */
class ActivationValuesTest extends AdapterFixture {
    private final FerryActivationSpec spec = new FerryActivationSpec();
    private final TestBean bean = new TestBean();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            on-${java.vm.specification.vendor} | on-Oracle Corporation
            ${no.such.property:a:b}-${env.FERRY_NO_SUCH_VARIABLE:$1} | a:b-$1
            orders${no.such.property:} | orders
            $${kept} and $5 and ${ | ${kept} and $5 and ${
            queue://orders?consumer.prefetchSize=10 | orders
            why? | why?
            """)
    void aDestinationIsExpanded(String written, String queue) throws Exception {
        spec.setDestination(written);
        adapter.endpointActivation(bean, spec);

        send(queue, "found");

        await().until(() -> bean.calls.contains("found#1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${no.such.property} | destination needs the system property 'no.such.property'
            ${env.FERRY_NO_SUCH_VARIABLE} | destination needs the environment variable 'FERRY_NO_SUCH_VARIABLE'
            orders?consumer.exclusive=true | set maxSessions to 1
            """)
    void aDestinationThatWouldBeAGuessIsRefused(String written, String explanation) {
        spec.setDestination(written);

        assertThatThrownBy(() -> adapter.endpointActivation(bean, spec))
                .hasMessageContainingAll("TestBean", explanation);
    }

    @Test
    void aBatchSizeIsRefusedForABeanThatTakesNoBatches() {
        spec.setDestination("orders");
        spec.setBatchSize("10");

        assertThatThrownBy(() -> adapter.endpointActivation(bean, spec))
                .hasMessageContaining("io.ferrymq.api.BatchListener");
    }

    @Test
    void eachBeanHasAnMBeanUntilItIsDeactivated() throws Exception {
        ObjectName pattern = new ObjectName("io.ferrymq:destination=\"a,b=c\",*");
        MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
        spec.setDestination("a,b=c");
        adapter.endpointActivation(bean, spec);
        adapter.endpointActivation(new TestBean(), spec);
        assertThat(jmx.queryNames(pattern, null)).hasSize(2);

        adapter.endpointDeactivation(bean, spec);
        assertThat(jmx.queryNames(pattern, null)).hasSize(1);
        adapter.stop();
        assertThat(jmx.queryNames(pattern, null)).isEmpty();
    }
}
