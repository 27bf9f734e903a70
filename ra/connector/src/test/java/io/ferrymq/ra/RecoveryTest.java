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
import java.nio.file.Path;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import javax.naming.Context;
import javax.naming.spi.InitialContextFactory;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest extends AdapterFixture {
    private static final String PASSWORD = "secret";

    /** Has the same connection factory under every name. */
    public static final class Names implements InitialContextFactory {
        static volatile Object factory;

        @Override
        public Context getInitialContext(Hashtable<?, ?> environment) {
            return TestServer.implement(Context.class, (proxy, method, arguments) -> factory);
        }
    }

    @AfterEach
    void restoreNames() {
        System.clearProperty(Context.INITIAL_CONTEXT_FACTORY);
        Names.factory = null;
    }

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
    void branchOfABeanThatNamesAFactoryIsRecoveredAtThatFactorysBroker(@TempDir Path elsewhere) throws Exception {
        prepareASend(bindFactoryFor(elsewhere).createManagedConnection(null, null));

        XAResource[] resources = adapter.getXAResources(new ActivationSpec[] {through("jms/elsewhere")});

        assertThat(resources).hasSize(1);
        assertThat(resources[0].recover(XAResource.TMSTARTRSCAN)).hasSize(1);
    }

    @Test
    void recoveryThroughAnApplicationsOwnFactoryFailsUntilItsBeanIsActive(@TempDir Path elsewhere) throws Exception {
        prepareASend(bindFactoryFor(elsewhere).createManagedConnection(null, null));
        ActivationSpec[] specs = {through("java:app/jms/elsewhere")};

        XAResource[] early = adapter.getXAResources(specs);
        assertThatThrownBy(() -> early[0].recover(XAResource.TMSTARTRSCAN))
                .hasFieldOrPropertyWithValue("errorCode", XAException.XAER_RMFAIL);
        assertThat(early[1].recover(XAResource.TMSTARTRSCAN))
                .as("at the adapter's broker")
                .isEmpty();

        adapter.endpointActivation(new TestBean(), through("java:app/jms/elsewhere"));

        assertThat(early[0].recover(XAResource.TMSTARTRSCAN)).hasSize(1);
        assertThat(adapter.getXAResources(specs)[0].recover(XAResource.TMSTARTRSCAN))
                .hasSize(1);
    }

    @Test
    void noSpecGetsNoResource() throws Exception {
        assertThat(adapter.getXAResources(new ActivationSpec[0])).isEmpty();
    }

    private FerryManagedConnectionFactory bindFactoryFor(Path broker) throws Exception {
        FerryManagedConnectionFactory factory = new FerryManagedConnectionFactory();
        factory.setResourceAdapter(adapter);
        factory.setUrl("embedded:" + broker);
        Names.factory = factory.createConnectionFactory(null);
        System.setProperty(Context.INITIAL_CONTEXT_FACTORY, Names.class.getName());
        return factory;
    }

    private static FerryActivationSpec through(String factoryName) {
        FerryActivationSpec spec = new FerryActivationSpec();
        spec.setDestination("orders");
        spec.setConnectionFactoryLookup(factoryName);
        return spec;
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
