package io.ferrymq.broker.salvage;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.ferrymq.broker.Broker;
import io.ferrymq.broker.access.UserFile;
import io.ferrymq.broker.access.Users;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.fuzz.MemoryDisk;
import io.ferrymq.fuzz.Seeds;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Store;
import io.ferrymq.store.log.Inspection;
import io.ferrymq.store.log.LogStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever entries a log holds, a broker starts on what a salvage keeps of them, and can deliver it all. An input is a run
 * of {@code | key: 1 | kind of body: 1 | head length: 1 | head |}.
 */
class EntryFuzzTest {
    private static final int SEGMENT_BYTES = 32 * 1024;
    private static final Address QUEUE = Address.queue("orders");
    private static final SubscriptionTerms TERMS =
            new SubscriptionTerms(new SubscriptionName("", "all"), true, true, 0);
    private static final List<byte[]> BODIES =
            List.of(new byte[0], Seeds.messageTo(QUEUE).bytes(), new byte[] {1, 2, 3});

    @TempDir
    static Path root;

    static Stream<byte[]> seeds() {
        Timing timing = new Timing(4, 0, 0, 5);
        Entry.Branch.Send send = new Entry.Branch.Send(Address.topic("prices"), 0, timing, 4);
        List<Entry> entries = List.of(
                new Entry.Queue(QUEUE.name()),
                new Entry.Subscription("prices", "size > 1", TERMS, ""),
                new Entry.Message(1, Ledger.NO_KEY, timing),
                new Entry.Body(),
                new Entry.Message(2, 4, timing),
                new Entry.Attempts(3, 2, 0),
                new Entry.Branch(Seeds.BRANCH, "", List.of(send), List.of(5L)),
                new Entry.Outcome(new UUID(1, 2), 3),
                new Entry.Branch(Seeds.BATCH.toBranch(), "", List.of(), List.of(3L)),
                new Entry.Site(new UUID(3, 4)),
                new Entry.RoutePosition(Seeds.BATCH.route().id(), "", QUEUE, Seeds.BATCH.position()),
                new Entry.Arrived(List.of(new UUID(5, 6))),
                new Entry.Crash(),
                new Entry.Running());
        ByteWriter out = new ByteWriter(0);
        for (int key = 1; key <= entries.size(); key++) {
            ByteWriter head = new ByteWriter(0);
            entries.get(key - 1).write(head);
            out.putByte(key)
                    .putBoolean(key == 3 || key == 4)
                    .putByte(head.size())
                    .putRaw(head.view());
        }
        return Stream.of(out.toArray());
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) throws Exception {
        MemoryDisk salvaged = new MemoryDisk();
        sift(logOf(ByteBuffer.wrap(input)), salvaged);
        assertTrue(sift(salvaged, new MemoryDisk()), "What a salvage makes is sound");

        Store store = LogStore.open(salvaged, MemoryDisk.NO_TIME, SEGMENT_BYTES);
        try (Broker broker = Broker.start(store, MemoryDisk.NO_TIME, Settings.NONE, new Users(UserFile.of("", root)));
                Link link = broker.connect(Credentials.NONE, () -> {})) {
            boolean commit = true;
            for (BranchId branch : link.preparedBranches()) {
                link.finish(branch, commit).await();
                commit = !commit;
            }
            Administration operator = Administration.of(link);
            for (BranchInfo batch : operator.branches(Window.FIRST).rows()) {
                if (batch.state() == BranchInfo.State.PREPARED) {
                    operator.decide(batch.xid(), false);
                }
            }
            drain(link, QUEUE, "", SubscriptionTerms.PLAIN);
            drain(link, Address.topic("prices"), "size > 1", TERMS);
        }
    }

    private static MemoryDisk logOf(ByteBuffer in) throws IOException {
        MemoryDisk disk = new MemoryDisk();
        write(disk, copy -> {
            while (in.remaining() >= 3) {
                long key = in.get();
                byte[] body = BODIES.get(Math.floorMod(in.get(), BODIES.size()));
                byte[] head = new byte[Math.min(Byte.toUnsignedInt(in.get()), in.remaining())];
                in.get(head);
                copy.add(Change.put(key, head, body));
            }
        });
        return disk;
    }

    /** Tells whether the source was sound. */
    private static boolean sift(MemoryDisk from, MemoryDisk to) throws IOException {
        Report report = new Report(line -> assertFalse(line.contains("\n"), line), true);
        try (Inspection inspection = Inspection.of(from, report)) {
            write(to, copy -> new Sieve(inspection, report, copy).run());
        }
        return report.isSound();
    }

    private static void write(MemoryDisk disk, Filling filling) throws IOException {
        try (Store store = LogStore.open(disk, MemoryDisk.NO_TIME, SEGMENT_BYTES)) {
            store.start(failure -> {});
            filling.fill(change -> store.append(new Changes().add(change)));
        }
    }

    private static void drain(Link link, Address source, String selector, SubscriptionTerms terms)
            throws BrokerException {
        try {
            Feed feed = link.openFeed(
                    new FeedRequest(source, selector, terms, RetryPolicy.AT_ONCE, Ordering.PARALLEL, true), () -> {});
            for (Delivery delivery = feed.poll(); delivery != null; delivery = feed.poll()) {
                delivery.message().checkForm();
                link.acknowledge(delivery.receipt(), true).await();
            }
        } catch (BrokerException e) {
            // The stored subscription may have other terms, which is no fault of the broker's.
            if (e.reason() != BrokerException.Reason.IN_USE) {
                throw e;
            }
        }
    }

    private interface Filling {
        void fill(Copy copy) throws IOException;
    }
}
