package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.ra.inbound.FerryActivationSpec;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.ManagedConnection;
import java.util.concurrent.FutureTask;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;

class RecoveryTest extends AdapterFixture {

    @Test
    void neverActivatedSpecsAndAForeignContextLoaderAreEnoughToFinishAPreparedBranch() throws Exception {
        ManagedConnection managed = newManagedConnection();
        TestTransaction transaction = new TestTransaction();
        transaction.enlist(managed.getXAResource());
        send(handleOf(managed).createSession(), "out", "in doubt");
        transaction.prepare();
        adapter.stop();
        startAdapter();
        assertThat(texts("out")).isEmpty();

        FutureTask<Xid> recovery = new FutureTask<>(this::commitTheOnlyPreparedBranch);
        Thread thread = new Thread(recovery, "recovery");
        thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
        thread.start();

        assertThat(recovery.get().getGlobalTransactionId()).isEqualTo(transaction.getGlobalTransactionId());
        assertThat(texts("out")).containsExactly("in doubt");
    }

    @Test
    void noSpecGetsNoResource() throws Exception {
        assertThat(adapter.getXAResources(new ActivationSpec[0])).isEmpty();
    }

    private Xid commitTheOnlyPreparedBranch() throws Exception {
        FerryActivationSpec needsJndi = new FerryActivationSpec();
        needsJndi.setDestinationLookup("java:app/jms/orders");
        XAResource[] resources = adapter.getXAResources(new ActivationSpec[] {needsJndi, new FerryActivationSpec()});
        assertThat(resources).hasSize(1);

        Xid[] prepared = resources[0].recover(XAResource.TMSTARTRSCAN);
        assertThat(prepared).hasSize(1);
        assertThat(resources[0].recover(XAResource.TMENDRSCAN)).isEmpty();
        resources[0].commit(prepared[0], false);
        assertThat(resources[0].recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN))
                .isEmpty();
        return prepared[0];
    }
}
