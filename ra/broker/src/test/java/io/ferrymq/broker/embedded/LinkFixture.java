package io.ferrymq.broker.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.UserFile;
import io.ferrymq.broker.access.Users;
import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.broker.policy.Policies;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.store.disk.FileDisk;
import io.ferrymq.store.log.LogStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A broker on a real directory, driven through its links, for what the Messaging API cannot be made to do. */
abstract class LinkFixture {
    static final Address ORDERS = Address.queue("orders");
    static final Address PRICES = Address.topic("prices");
    static final RetryPolicy ONE_ATTEMPT = new RetryPolicy(1, 0, 0);

    @TempDir
    Path directory;

    AilingStore store;
    Broker broker;
    Link link;
    SkippingScheduler scheduler;
    private Policies policies = Policies.NONE;

    @BeforeEach
    void start() throws IOException, BrokerException {
        scheduler = new SkippingScheduler();
        store = new AilingStore(LogStore.open(FileDisk.open(directory), scheduler, LogStore.DEFAULT_SEGMENT_BYTES));
        broker = Broker.start(
                store, scheduler, Settings.NONE, new Users(UserFile.of("", directory)), () -> policies, Cluster.NONE);
        link = linkOf(Permissions.OPEN);
    }

    @AfterEach
    void stop() throws IOException {
        broker.close();
        scheduler.close();
    }

    void restart() throws IOException, BrokerException {
        stop();
        start();
    }

    void restartWith(Map<String, String> lines) throws IOException, BrokerException {
        policies = Policies.in(lines);
        restart();
    }

    Link linkOf(Permissions permissions) throws BrokerException {
        return broker.serve(permissions, UUID.randomUUID(), "test").link();
    }

    void given(Address destination, String... texts) throws BrokerException {
        for (String text : texts) {
            link.send(message(destination, text)).await();
        }
    }

    Feed feed(Address queue, RetryPolicy retries) throws BrokerException {
        return link.openFeed(
                new FeedRequest(queue, "", SubscriptionTerms.PLAIN, retries, Ordering.SEQUENTIAL, false), () -> {});
    }

    List<String> contentOf(Address queue) throws BrokerException {
        return link.browse(queue, "", Page.Bookmark.FRONT).sightings().stream()
                .map(sighting -> textOf(sighting.message()))
                .toList();
    }

    long indexBytes() throws BrokerException {
        return broker.administer(Permissions.OPEN, "test").overview().memory().indexBytes();
    }

    static UnitOfWork receiptOfNext(Feed feed) throws BrokerException {
        return UnitOfWork.receiving(List.of(requireNonNull(feed.fetch()).receipt()));
    }

    static EncodedMessage message(Address destination, String text) {
        Envelope envelope = new Envelope(UUID.randomUUID(), 1, destination, true, 4, 0, 0, 0);
        return EncodedMessage.encode(envelope, Labels.NONE, Map.of(), BodyType.BYTES, UTF_8.encode(text));
    }

    static String textOf(EncodedMessage message) {
        return UTF_8.decode(message.body()).toString();
    }

    static void assertRefused(BrokerException.Reason reason, ThrowingCallable call) {
        assertThatExceptionOfType(BrokerException.class)
                .isThrownBy(call)
                .extracting(BrokerException::reason)
                .isEqualTo(reason);
    }
}
