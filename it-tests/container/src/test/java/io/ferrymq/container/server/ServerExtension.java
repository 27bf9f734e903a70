package io.ferrymq.container.server;

import java.lang.annotation.Annotation;
import org.jboss.arquillian.container.spi.client.container.ContainerConfiguration;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.container.spi.client.protocol.ProtocolDescription;
import org.jboss.arquillian.container.spi.client.protocol.metadata.HTTPContext;
import org.jboss.arquillian.container.spi.client.protocol.metadata.ProtocolMetaData;
import org.jboss.arquillian.container.spi.client.protocol.metadata.Servlet;
import org.jboss.arquillian.core.api.Instance;
import org.jboss.arquillian.core.api.InstanceProducer;
import org.jboss.arquillian.core.api.annotation.ApplicationScoped;
import org.jboss.arquillian.core.api.annotation.Inject;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.arquillian.protocol.servlet5.ServletMethodExecutor;
import org.jboss.arquillian.protocol.servlet5.v_5.ServletProtocol;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.arquillian.test.spi.enricher.resource.ResourceProvider;
import org.jboss.shrinkwrap.api.Archive;

/**
 * Gives Arquillian the suite's {@link Server}, once for all tests. Arquillian's usual connector for embedded Payara
 * would report a failed deployment as a success.
 */
public final class ServerExtension implements LoadableExtension {

    @Override
    public void register(ExtensionBuilder builder) {
        builder.service(DeployableContainer.class, Container.class).service(ResourceProvider.class, Provider.class);
    }

    public static final class NoConfiguration implements ContainerConfiguration {
        @Override
        public void validate() {}
    }

    public static final class Container implements DeployableContainer<NoConfiguration> {
        @Inject
        @ApplicationScoped
        private InstanceProducer<Server> server;

        @Override
        public Class<NoConfiguration> getConfigurationClass() {
            return NoConfiguration.class;
        }

        @Override
        public ProtocolDescription getDefaultProtocol() {
            return new ProtocolDescription(ServletProtocol.PROTOCOL_NAME);
        }

        @Override
        public void start() {
            server.set(Suite.startServer("server"));
        }

        @Override
        public void stop() {
            server.get().close();
        }

        @Override
        public ProtocolMetaData deploy(Archive<?> war) {
            server.get().deploy(war);
            var runner = new Servlet(
                    ServletMethodExecutor.ARQUILLIAN_SERVLET_NAME, war.getName().replace(".war", ""));
            var http = new HTTPContext(
                    server.get().address().getHost(), server.get().address().getPort());
            return new ProtocolMetaData().addContext(http.add(runner));
        }

        @Override
        public void undeploy(Archive<?> war) {
            server.get().undeploy(war);
        }
    }

    /** Injects the server into tests that run as its client. */
    public static final class Provider implements ResourceProvider {
        @Inject
        private Instance<Server> server;

        @Override
        public boolean canProvide(Class<?> type) {
            return type == Server.class;
        }

        @Override
        public Object lookup(ArquillianResource resource, Annotation... qualifiers) {
            return server.get();
        }
    }
}
