package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.broker.access.PasswordHash;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.access.User;
import io.ferrymq.broker.access.UserFile;
import io.ferrymq.ra.inbound.FerryActivationSpec;
import io.ferrymq.ra.outbound.FerryManagedConnectionFactory;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.ManagedConnection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;

class RecoveryTest extends AdapterFixture {
    private static final String PASSWORD = "secret";

    @Test
    void neverActivatedSpecsAndAForeignContextLoaderAreEnoughToFinishAPreparedBranch() throws Exception {
        TestTransaction transaction = prepareASend(newManagedConnection());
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
    void theSpecOfABeanThatCouldNotBeDeployedDoesNotSpoilRecovery() throws Exception {
        prepareASend(newManagedConnection());
        FerryActivationSpec broken = new FerryActivationSpec();
        broken.setDestination("${no.such.property}");
        broken.setUser("${no.such.user}");

        XAResource[] resources = adapter.getXAResources(new ActivationSpec[] {broken});

        assertThat(resources[0].recover(XAResource.TMSTARTRSCAN)).hasSize(1);
    }

    @Test
    void preparedBranchCommitsThroughAConnectionThatThePoolHasDestroyed() throws Exception {
        ManagedConnection managed = newManagedConnection();
        TestTransaction transaction = prepareASend(managed);
        managed.destroy();

        managed.getXAResource().commit(transaction, false);

        assertThat(texts("out")).containsExactly("in doubt");
    }

    @Test
    void secondPhaseNeverStartsAnEmbeddedBrokerAndWorksOnceItRunsAgain() throws Exception {
        ManagedConnection managed = newManagedConnection();
        TestTransaction transaction = prepareASend(managed);
        adapter.stop();

        assertThatThrownBy(() -> managed.getXAResource().commit(transaction, false))
                .hasFieldOrPropertyWithValue("errorCode", XAException.XA_RETRY);
        startAdapter();
        managed.getXAResource().commit(transaction, false);

        assertThat(texts("out")).containsExactly("in doubt");
    }

    @Test
    void branchOfABeanWithItsOwnUserIsRecoveredAsThatUser() throws Exception {
        adapter.stop();
        UserFile.of("", directory).write(List.of(sender("adapter"), sender("bean")));
        adapter.setUser("adapter");
        adapter.setPassword(PASSWORD);
        adapter.start(server);
        FerryManagedConnectionFactory factory = new FerryManagedConnectionFactory();
        factory.setResourceAdapter(adapter);
        factory.setUser("bean");
        prepareASend(factory.createManagedConnection(null, null));
        FerryActivationSpec spec = new FerryActivationSpec();
        spec.setUser("bean");

        XAResource[] resources = adapter.getXAResources(new ActivationSpec[] {new FerryActivationSpec(), spec, spec});

        assertThat(resources).hasSize(2);
        assertThat(resources[0].recover(XAResource.TMSTARTRSCAN)).isEmpty();
        assertThat(resources[1].recover(XAResource.TMSTARTRSCAN)).hasSize(1);
    }

    @Test
    void noSpecGetsNoResource() throws Exception {
        assertThat(adapter.getXAResources(new ActivationSpec[0])).isEmpty();
    }

    private static TestTransaction prepareASend(ManagedConnection managed) throws Exception {
        TestTransaction transaction = new TestTransaction();
        transaction.enlist(managed.getXAResource());
        send(handleOf(managed).createSession(), "out", "in doubt");
        transaction.prepare();
        return transaction;
    }

    private static User sender(String name) {
        return new User(PasswordHash.of(PASSWORD), new Permissions(name, Map.of(Right.SEND, Permissions.parse("#"))));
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
