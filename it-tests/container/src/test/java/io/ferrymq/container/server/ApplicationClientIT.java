package io.ferrymq.container.server;

import io.ferrymq.container.client.Liberties;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** In a real application client container, the rules of web and EJB containers do not hold, but a url is needed. */
@Tag(Names.EMBEDDED_BROKER)
class ApplicationClientIT {
    private static final String[] OUTCOMES = {
        "Client outside has a second session in mode 2",
        "A listener heard hello",
        "Delivery 2 of committed",
        "Refused: An application client needs a url"
    };

    private final JavaArchive client = ShrinkWrap.create(JavaArchive.class, "client.jar")
            .addClass(Liberties.class)
            .setManifest(new StringAsset("Main-Class: " + Liberties.class.getName() + "\n"));

    private Path folder;
    private BrokerProcess broker;

    static boolean isOnGlassFish() {
        return Run.CURRENT.server() == ServerKind.GLASSFISH;
    }

    static boolean isOnWildFly() {
        return Run.CURRENT.server() == ServerKind.WILDFLY;
    }

    @BeforeEach
    void startBroker() throws IOException {
        folder = Files.createDirectories(Suite.path("application-client"));
        broker = new BrokerProcess(folder.resolve("broker")).start();
    }

    @AfterEach
    void stopBroker() {
        broker.close();
    }

    @Test
    @EnabledIf("isOnGlassFish")
    void glassFishGivesAClientTheServersPools() throws Exception {
        Page page = ServerKind.GLASSFISH.page();
        try (var domain = new Domain(ServerKind.GLASSFISH, folder, Loopback.freePort(), Map.of())) {
            domain.start();
            domain.run(page.block("Deploy the adapter").with("ra/rar/target/ferry.rar", Suite.RAR));
            domain.run(page.block("Connection factories and destinations"));
            domain.run(page.block("Application clients").with("7262", broker.port()));

            Shell.run(page.block("Application clients", 1)
                            .with("glassfish/bin", domain.distribution.resolve("glassfish/bin"))
                            .with("localhost:3700", Loopback.ADDRESS + ":" + domain.iiopPort())
                            .with("client.jar", Applications.export(client, folder) + " jms/client jms/ferry"))
                    .assertEnded(0, OUTCOMES);
        }
    }

    @Test
    @EnabledIf("isOnWildFly")
    void wildFlyRunsTheAdapterOfTheClientsEar() throws Exception {
        client.addAsManifestResource(
                new StringAsset(
                        Applications.resource("wildfly/application-client.xml").replace("BROKER", broker.url())),
                "application-client.xml");
        EnterpriseArchive ear = ShrinkWrap.create(EnterpriseArchive.class, "shop.ear")
                .addAsModule(Suite.RAR.toFile())
                .addAsModule(client);
        try (var wildFly = Distribution.unpack("wildfly.zip", folder.resolve("home"))) {
            Shell.run(ServerKind.WILDFLY
                            .page()
                            .block("Application clients")
                            .with("bin/", wildFly.resolve("bin") + "/")
                            .with("shop.ear", Applications.export(ear, folder))
                            .with("client.jar", "client.jar java:app/jms/client java:app/jms/ferry"))
                    .assertEnded(0, OUTCOMES);
        }
    }
}
