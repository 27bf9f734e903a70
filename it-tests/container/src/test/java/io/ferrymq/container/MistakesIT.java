package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.named;
import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.DeclaredBean.onTopic;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.container.app.Listener;
import io.ferrymq.container.server.Account;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.server.Server;
import io.ferrymq.container.server.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A mistake fails the deployment, and the deployer is told the bean, the setting and the fix. */
@ArquillianTest
class MistakesIT {
    @ArquillianResource
    private Server server;

    @Test
    void beanWithNoDestinationIsRefused() {
        assertRefused(
                named("lost").with("maxSessions", 1),
                "no destination",
                "Set the activation property destinationLookup");
    }

    @Test
    void destinationLookupThatDoesNotResolveIsRefused() {
        assertRefused(
                named("unbound").with("destinationLookup", "java:app/jms/missing"),
                "destinationLookup",
                "java:app/jms/missing",
                "@JMSDestinationDefinition");
    }

    @Test
    void destinationThatLooksLikeAJndiNameIsNeverTakenForAQueue() {
        assertRefused(
                named("unguessed").with("destination", "jms/missing"),
                "destination is",
                "jms/missing",
                "Correct the name");
    }

    @Test
    void lookupOfSomethingElseIsRefused() {
        assertRefused(
                named("confused").with("destinationLookup", Names.XA_FACTORY),
                "destinationLookup",
                "must name a queue or topic");
    }

    @Test
    void connectionFactoryLookupThatDoesNotResolveIsRefused() {
        assertRefused(
                onQueue("unconnected").with("connectionFactoryLookup", "jms/missing"),
                "connectionFactoryLookup",
                "jms/missing",
                "Name a connection factory");
    }

    @Test
    void badSelectorIsRefused() {
        assertRefused(
                onQueue("selecting").with("messageSelector", "region = = 1"),
                "Correct its messageSelector",
                "position 10");
    }

    @Test
    void misspeltValueIsRefused() {
        assertRefused(
                onTopic("misspelt").with("subscriptionDurability", "Durabel"),
                "subscriptionDurability",
                "Durabel",
                "one of Durable, NonDurable");
    }

    @Test
    void wordInPlaceOfANumberIsRefused() {
        assertRefused(onQueue("wordy").with("maxSessions", "many"), "maxSessions", "many", "a whole number");
    }

    @Test
    void beansThatWouldSplitASubscriptionUnaskedAreRefusedAndReleaseIt() {
        DeclaredBean first =
                onTopic("contested").with("subscriptionName", "same").with("subscriptionDurability", "Durable");

        assertRefused(Archives.war("contested", first, first.called("second")), "same", "subscriptionName of its own");

        Archive<?> corrected = Archives.war("contested", first);
        server.deploy(corrected);
        server.undeploy(corrected);
    }

    @Test
    @Tag(Names.EMBEDDED_BROKER)
    void unwritableDataDirectoryFailsTheAdaptersDeploymentAloneAndInAnEar() throws IOException {
        Path underAFile = Files.createFile(Suite.path("plain-file")).resolve("data");

        assertAdapterRefused(underAFile, "a folder that this process may write to");
    }

    @Test
    @Tag(Names.EMBEDDED_BROKER)
    void lockedDataDirectoryFailsTheAdaptersDeploymentAloneAndInAnEar() throws IOException {
        Path directory = Suite.dataDirectory("locked");

        try (OtherProcess holder = new OtherProcess(directory)) {
            assertAdapterRefused(directory, OtherProcess.NAME, "a dataDirectory of its own");
        }
    }

    @Test
    @Tag(Names.REMOTE_BROKER)
    void beanWithAWrongPasswordIsRefused() {
        assertRefused(onQueue("stranger").with("password", "wrong"), "password", Account.ADAPTER.user());
    }

    @Test
    @Tag(Names.REMOTE_BROKER)
    void beanWhoseUserMayNotConsumeIsRefused() {
        Account sender = Account.APPLICATION;

        assertRefused(
                onQueue("private").with("user", sender.user()).with("password", sender.password()),
                sender.user(),
                "consume");
    }

    private void assertRefused(DeclaredBean bean, String... words) {
        assertRefused(Archives.ejbJar(bean.name(), bean), words);
    }

    private void assertRefused(Archive<?> application, String... words) {
        assertThatThrownBy(() -> server.deploy(application))
                .hasMessageContaining(Listener.class.getName())
                .hasMessageContainingAll(words);
    }

    private void assertAdapterRefused(Path directory, String... words) {
        Map<String, String> properties = Map.of("dataDirectory", directory.toString());
        server.undeployAdapter();
        try {
            assertThatThrownBy(() -> server.deployAdapter(properties))
                    .hasMessageContaining("dataDirectory " + directory)
                    .hasMessageContainingAll(words);
            assertThatThrownBy(() ->
                            server.deployWithOwnAdapter(Archives.earWithAdapter(Archives.war("refused")), properties))
                    .hasMessageContaining("dataDirectory " + directory)
                    .hasMessageContainingAll(words);
        } finally {
            server.deployAdapter(Suite.adapterProperties(Names.ADAPTER));
        }
    }
}
