package io.ferrymq.behaviour.network;

import io.ferrymq.behaviour.fixture.DirectLinks;
import io.ferrymq.behaviour.fixture.TestBroker;
import io.ferrymq.broker.Broker;
import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.faults.FaultyProxy;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.server.Listener;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A listening broker in this JVM, and the proxies and clients of one test, all closed after it. Used by its thread. */
public final class Rig implements AfterEachCallback {
    public static final Queue ORDERS = new FerryQueue("orders");
    public static final Queue INVOICES = new FerryQueue("invoices");
    public static final Topic PRICES = new FerryTopic("prices");

    private final TestBroker owner = new TestBroker();
    private @Nullable EmbeddedBroker running;
    private String url = "ferry://127.0.0.1:0";

    public Rig() {
        closeLater(this::stop);
    }

    public Path directory() {
        return owner.directory().path();
    }

    /** Writes the broker's file, and returns the setting that names it. */
    public String config(String... lines) throws IOException {
        return "config=" + owner.writePolicies(lines);
    }

    /** Starts the broker with settings of the form {@code name=value}, on the port that it had before. */
    public void start(String... settings) throws BrokerException {
        Settings given = BrokerUrl.parse(url + "?" + String.join("&", settings)).settings();
        running = EmbeddedBroker.start(
                directory(),
                Settings.NONE.with(BrokerUrl.LISTEN, "127.0.0.1:" + port()).overriddenBy(given));
        url = extension(Listener.class).url();
    }

    /** Returns what one of the running broker's extensions has started. */
    public <T> T extension(Class<T> type) {
        return running.extension(type).orElseThrow();
    }

    public Broker broker() {
        return running.broker();
    }

    public void stop() {
        if (running != null) {
            running.close();
            running = null;
        }
    }

    public String url() {
        return url;
    }

    public int port() {
        return URI.create(url).getPort();
    }

    /** Returns the real jar, not yet started, on the same directory. */
    public BrokerProcess process(String... options) {
        return closeLater(new BrokerProcess(directory(), options));
    }

    public FaultyProxy proxyTo(int port) throws IOException {
        return closeLater(new FaultyProxy(port));
    }

    /** Returns a client with settings of the form {@code name=value}. */
    public Client client(String brokerUrl, String... settings) {
        return new Client(closeLater(new FerryConnectionFactory(brokerUrl + "?" + String.join("&", settings))), this);
    }

    /** Returns a client that no proxy stands in front of. */
    public Client direct() {
        return client(url);
    }

    /** Returns a link with settings of the form {@code name=value}, for what the Messaging API cannot do. */
    public Link link(String brokerUrl, String... settings) throws BrokerException {
        return closeLater(DirectLinks.open(brokerUrl + "?" + String.join("&", settings)));
    }

    /** Returns one that has logged in. */
    RawClient rawClient(int port) throws IOException {
        RawClient client = closeLater(new RawClient(port));
        client.logIn();
        return client;
    }

    /** Returns a loopback port that takes connections and never answers, and that no broker can bind. */
    public int takenPort() throws IOException {
        return closeLater(new ServerSocket(0, 0, InetAddress.getLoopbackAddress()))
                .getLocalPort();
    }

    public <T extends AutoCloseable> T closeLater(T resource) {
        return owner.closeLater(resource);
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        owner.close();
    }
}
