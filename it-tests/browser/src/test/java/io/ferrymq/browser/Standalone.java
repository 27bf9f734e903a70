package io.ferrymq.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.harness.Loopback;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.channel.Links;
import io.ferrymq.protocol.admin.AdministeredLink;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.JMSContext;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives a test {@code ferry.jar serve --http} with no data, and a tab for its console. The test fails for the faults
 * that a {@link Visit} notes. Used by the test's thread.
 */
final class Standalone implements BeforeEachCallback, AfterEachCallback {
    private final String address = Loopback.ADDRESS + ":" + Loopback.freePort();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private Path data;
    private BrokerProcess process;
    private Visit visit;
    private Page page;

    @Override
    public void beforeEach(ExtensionContext test) throws IOException {
        data = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "broker-");
        Files.createFile(configFile());
        process = closeLater(new BrokerProcess(
                        data, "--http", address, "--config", configFile().toString()))
                .start();
        visit = closeLater(Visit.begin(InstalledBrowser.of(test), "http://" + address + "/"));
        page = visit.context().newPage();
    }

    @Override
    public void afterEach(ExtensionContext test) throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
        assertThat(visit.faults()).isEmpty();
    }

    /** Goes to an address within the console, such as {@code queues}. */
    Page open(String place) {
        page.navigate("#/" + place);
        return page;
    }

    Path configFile() {
        return data.resolve("ferry.properties");
    }

    BrokerProcess process() {
        return process;
    }

    JMSContext context() {
        return context(JMSContext.AUTO_ACKNOWLEDGE, "");
    }

    JMSContext context(int sessionMode, String settings) {
        return closeLater(factory(settings).createContext(sessionMode));
    }

    XAJMSContext xaContext() {
        return closeLater(factory("").createXAContext());
    }

    void addUser(String name, String password, String... permissions) throws IOException, InterruptedException {
        ProcessBuilder command = BrokerProcess.command("user", "add", name, "--data", data.toString());
        command.command().addAll(List.of(permissions));
        command.environment().put("FERRY_PASSWORD", password);
        assertThat(command.start().waitFor()).isZero();
    }

    /** Does what the adapter does for a bean that fails on the queue's first messages, and has one attempt. */
    void deadLetter(String queue, String... failures) throws BrokerException {
        try (Link link = link()) {
            Feed feed = consume(link, queue);
            for (String failure : failures) {
                Delivery delivery = Objects.requireNonNull(feed.fetch());
                delivery.receipt().noteFailure(failure);
                link.rollback(UnitOfWork.receiving(List.of(delivery.receipt()))).await();
            }
        }
    }

    /** Does what the adapter does for an idle bean. */
    void connectBean(String queue, BeanReport report) throws BrokerException {
        Link link = closeLater(link());
        consume(link, queue);
        ((AdministeredLink) link).reportBean(report);
    }

    private static Feed consume(Link link, String queue) throws BrokerException {
        RetryPolicy once = new RetryPolicy(1, 0, 0);
        return link.openFeed(
                new FeedRequest(Address.queue(queue), "", SubscriptionTerms.PLAIN, once, Ordering.SEQUENTIAL, false),
                () -> {});
    }

    private Link link() throws BrokerException {
        return Links.open(BrokerUrl.parse(process.url()), Credentials.NONE, new CompletableFuture<>());
    }

    private FerryConnectionFactory factory(String settings) {
        return closeLater(new FerryConnectionFactory(process.url() + "?" + settings));
    }

    private <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }
}
