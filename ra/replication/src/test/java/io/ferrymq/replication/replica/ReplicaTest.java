package io.ferrymq.replication.replica;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.broker.embedded.ThreadScheduler;
import io.ferrymq.store.Change;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds real replicas to a model, while one of them replays, copies and restarts in any order. */
class ReplicaTest {
    private static final int KEYS = 24;
    private static final int FIRST_INDEX = 2;

    private record Entry(long term, ByteString content) {}

    @TempDir
    Path root;

    private final ThreadScheduler scheduler = new ThreadScheduler();
    private final List<Entry> log = new ArrayList<>();
    private final Map<Long, Integer> model = new TreeMap<>();
    private long term = 1;

    @AfterEach
    void stopScheduler() {
        scheduler.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void aFollowerEndsUpWithTheLeadersEntriesHoweverItGotThere(long seed) throws IOException {
        Random random = new Random(seed);
        try (Replica leader = open("leader");
                Follower follower = new Follower()) {
            leader.found();
            while (follower.next < FIRST_INDEX) {
                follower.copy(leader, random);
            }
            for (int step = 0; step < 60; step++) {
                switch (random.nextInt(6)) {
                    case 0 -> leader.makeCheckpoint();
                    case 1 -> follower.copy(leader, random);
                    case 2 -> follower.apply(random.nextInt(4));
                    case 3 -> follower.crash();
                    default -> commitSomething(leader, random);
                }
            }
            follower.apply(log.size());
            assertThat(contentOf(leader)).isEqualTo(model);
            assertThat(contentOf(follower.replica)).isEqualTo(model);
        }
    }

    @Test
    void aBatchFromAnEarlierTermDoesNotCount() throws IOException {
        try (Replica replica = open("node")) {
            ByteString batch = ChangeCodec.encode(List.of(Change.put(7, new byte[] {1})));
            assertThat(replica.apply(TermIndex.valueOf(3, 5), new Part(1, true, true, batch).encode()))
                    .isFalse();
            assertThat(replica.isEmpty()).isTrue();
        }
    }

    /** Keys are used again, as they are after a broker's restart, and some batches are cut off by a change of leader. */
    private void commitSomething(Replica leader, Random random) throws IOException {
        List<Change> batch = new ArrayList<>();
        for (int left = random.nextInt(1, 8); left > 0; left--) {
            byte[] body = new byte[random.nextInt(400_000)];
            random.nextBytes(body);
            long key = random.nextInt(1, KEYS);
            batch.add(random.nextInt(3) == 0 ? Change.remove(key) : Change.put(key, new byte[] {1}, body));
        }
        List<Part> parts = Part.split(term, ChangeCodec.encode(batch));
        boolean cutOff = parts.size() > 1 && random.nextBoolean();
        for (Part part : cutOff ? parts.subList(0, 1) : parts) {
            log.add(new Entry(term, part.encode()));
            applyTo(leader, FIRST_INDEX + log.size() - 1);
        }
        if (cutOff) {
            term++;
        } else {
            batch.forEach(change ->
                    model.compute(change.key(), (key, old) -> change.isPut() ? Arrays.hashCode(change.body()) : null));
        }
    }

    private void applyTo(Replica replica, long index) throws IOException {
        Entry entry = log.get((int) index - FIRST_INDEX);
        replica.apply(TermIndex.valueOf(entry.term(), index), entry.content());
    }

    private Replica open(String name) throws IOException {
        return new Replica(root.resolve(name), checkpointOf(name), scheduler, failure -> {});
    }

    private Path checkpointOf(String name) {
        return root.resolve(name + ".checkpoint");
    }

    private static Map<Long, Integer> contentOf(Replica replica) throws IOException {
        Map<Long, Integer> content = new TreeMap<>();
        for (long key = replica.store().keyAfter(0);
                key != Long.MAX_VALUE;
                key = replica.store().keyAfter(key)) {
            content.put(key, Arrays.hashCode(replica.store().readBody(key)));
        }
        return content;
    }

    /** A replica, and Ratis's part in feeding it. */
    private final class Follower implements AutoCloseable {
        private static final String NAME = "follower";

        Replica replica = open(NAME);
        long next;

        Follower() throws IOException {}

        void apply(int most) throws IOException {
            for (int left = most; left > 0 && next < FIRST_INDEX + log.size(); left--) {
                applyTo(replica, next++);
            }
        }

        /** The leader goes on meanwhile. The copy may be broken off, or crossed by an entry. */
        void copy(Replica leader, Random random) throws IOException {
            TermIndex checkpoint = leader.checkpoint();
            if (!replica.beginCopy(checkpoint)) {
                return;
            }
            try {
                Range range = null;
                while (range == null || !range.isLast()) {
                    range = leader.rangeAfter(range == null ? Range.BEGINNING : range.through());
                    commitSomething(leader, random);
                    replica.continueCopy(checkpoint, Range.decode(range.encode()));
                    if (random.nextInt(8) == 0) {
                        return;
                    }
                    apply(next >= FIRST_INDEX && random.nextInt(8) == 0 ? 1 : 0);
                }
                replica.finishCopy(checkpoint);
                next = checkpoint.getIndex() + 1;
            } catch (IOException e) {
                assertThat(e).hasMessageContaining("must begin again");
            }
        }

        /** The store keeps what it has, but no checkpoint says so. */
        void crash() throws IOException {
            byte[] checkpoint = Files.readAllBytes(checkpointOf(NAME));
            replica.close();
            Files.write(checkpointOf(NAME), checkpoint);
            replica = open(NAME);
            next = replica.checkpoint().getIndex() + 1;
        }

        @Override
        public void close() throws IOException {
            replica.close();
        }
    }
}
