package io.ferrymq.container.server;

import java.net.URI;
import java.util.Map;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;

/**
 * What the suite needs of an application server, beyond the standards. A deployment that fails throws, with what the
 * server told the deployer or logged about it.
 */
public interface Server extends AutoCloseable {

    /** Deploys {@code ferry.rar} on its own, with the pools that {@link Names} lists, for every bean to use. */
    void deployAdapter(Map<String, String> properties);

    void undeployAdapter();

    void deploy(Archive<?> application);

    /** Deploys an application whose beans use the {@code ferry.rar} inside it. */
    void deployWithOwnAdapter(EnterpriseArchive application, Map<String, String> adapterProperties);

    void undeploy(Archive<?> application);

    /** Runs steps for which the platform's default connection factory is Ferry's. A server may always have it so. */
    default void withDefaultFactory(Runnable steps) {
        steps.run();
    }

    /** Runs one round of recovery. A resource that cannot be reached is left for the next. */
    void recoverTransactions();

    ServerLog watchLog();

    URI address();

    @Override
    void close();
}
