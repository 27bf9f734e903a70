package io.ferrymq.replication.raft;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RetentionTest {
    private static final long NOBODY = Long.MAX_VALUE;

    private final Retention retention = new Retention();

    @Test
    void fourCheckpointsAreKeptForNobody() {
        assertThat(purgedAfter(10, NOBODY, 0)).isEqualTo(600);
    }

    @Test
    void aFollowerKeepsWhatItNeeds() {
        assertThat(purgedAfter(20, 250, 0)).isEqualTo(200);
    }

    @Test
    void butNotForEver() {
        assertThat(purgedAfter(100, 250, 0)).isEqualTo(6800);
    }

    @Test
    void aLargerStoreTakesLongerToCopy() {
        assertThat(purgedAfter(100, 250, 10L << 30)).isEqualTo(200);
    }

    /** Returns the index through which the log has gone, after checkpoints at 100, 200 and so on. */
    private long purgedAfter(int checkpoints, long oldestNeeded, long liveBytes) {
        retention.restartAt(0);
        return LongStream.rangeClosed(1, checkpoints)
                .map(number -> retention.afterCheckpoint(100 * number, oldestNeeded, liveBytes))
                .max()
                .orElseThrow();
    }
}
