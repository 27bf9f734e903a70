package io.ferrymq.xa;

import com.arjuna.ats.arjuna.common.CoordinatorEnvironmentBean;
import com.arjuna.ats.arjuna.common.CoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.CoreEnvironmentBeanException;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.arjuna.objectstore.StoreManager;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.internal.arjuna.recovery.AtomicActionRecoveryModule;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.ats.internal.jta.recovery.arjunacore.JTANodeNameXAResourceOrphanFilter;
import com.arjuna.ats.internal.jta.recovery.arjunacore.JTATransactionLogXAResourceOrphanFilter;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionManagerImple;
import com.arjuna.ats.jta.common.JTAEnvironmentBean;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import com.arjuna.common.util.propertyservice.PropertiesFactory;
import com.arjuna.common.util.propertyservice.PropertiesFactoryStax;
import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.server.bridge.Route;
import io.ferrymq.server.bridge.foreign.Handover;
import io.ferrymq.server.bridge.foreign.XaSupport;
import jakarta.transaction.TransactionManager;
import java.util.List;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.transaction.xa.XAResource;

/**
 * Narayana, set up to open no socket, read and write no file, and do nothing in the background. Its settings are static,
 * so all brokers of a JVM share them, and routes are kept apart by {@link ThreadsLog} and {@link Party}.
 */
public final class Narayana implements XaSupport {
    /** The same for every broker. What tells one route's branches from all others is the tag that a party adds. */
    private static final String NODE = "ferry-bridge";

    /** Kept in a field, since a logger that is collected forgets its level. */
    private static final Logger ITS_LOG = Logger.getLogger("com.arjuna.ats");

    private static final RecoveryManager RECOVERY = configure();
    private static final TransactionManager MANAGER = new TransactionManagerImple();

    @Override
    public Handover handover(Route route, Link local, Broker broker, XAResource far) throws BrokerException {
        return new XaHandover(MANAGER, route, local, broker, far);
    }

    /**
     * Commits the branches of the transaction in the thread's log, and rolls back all others. Scans take turns, because a
     * logged branch finds its resource through the first module that the one recovery manager has.
     */
    static synchronized void recover(XAResource... resources) {
        // A module remembers the resources of its earlier scans, whose connections have closed.
        XARecoveryModule branches = new XARecoveryModule();
        branches.addXAResourceRecoveryHelper(new XAResourceRecoveryHelper() {
            @Override
            public boolean initialise(String parameter) {
                return true;
            }

            @Override
            public XAResource[] getXAResources() {
                return resources;
            }
        });
        AtomicActionRecoveryModule transactions = new AtomicActionRecoveryModule();
        RECOVERY.addModule(branches);
        try {
            transactions.periodicWorkFirstPass();
            branches.periodicWorkFirstPass();
            transactions.periodicWorkSecondPass();
            branches.periodicWorkSecondPass();
        } finally {
            RECOVERY.removeModule(branches, false);
        }
    }

    private static RecoveryManager configure() {
        // A route reports each failure itself, in one line. Narayana would add several stack traces.
        if (ITS_LOG.getLevel() == null) {
            ITS_LOG.setLevel(Level.SEVERE);
        }
        PropertiesFactory.setDelegatePropertiesFactory(new PropertiesFactoryStax() {
            @Override
            public Properties getDefaultProperties() {
                return new Properties();
            }
        });
        identify(arjPropertyManager.getCoreEnvironmentBean());
        configure(arjPropertyManager.getCoordinatorEnvironmentBean());
        configure(jtaPropertyManager.getJTAEnvironmentBean());
        ThreadsLog log = new ThreadsLog();
        StoreManager unused = new StoreManager(log, log, log);
        return RecoveryManager.manager(RecoveryManager.DIRECT_MANAGEMENT);
    }

    private static void identify(CoreEnvironmentBean core) {
        // The default binds a port, to use its number.
        core.setProcessImplementation(new UuidProcessId());
        try {
            core.setNodeIdentifier(NODE);
        } catch (CoreEnvironmentBeanException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void configure(CoordinatorEnvironmentBean coordinator) {
        coordinator.setTransactionStatusManagerEnable(false);
        // With no timeout, only a route's own thread ever ends its transaction.
        coordinator.setDefaultTimeout(0);
        coordinator.setCommitOnePhase(false);
        coordinator.setDynamic1PC(false);
        // A party logs a heuristic outcome for the operator. Kept, it would hold up its route for ever.
        coordinator.setMaintainHeuristics(false);
    }

    private static void configure(JTAEnvironmentBean jta) {
        jta.setXaTransactionTimeoutEnabled(false);
        jta.setXaRecoveryNodes(List.of(NODE));
        jta.setXaResourceOrphanFilters(
                List.of(new JTATransactionLogXAResourceOrphanFilter(), new JTANodeNameXAResourceOrphanFilter()));
        // A route recovers only between its transactions, so no branch that it sees is about to be logged.
        jta.setOrphanSafetyInterval(0);
    }
}
