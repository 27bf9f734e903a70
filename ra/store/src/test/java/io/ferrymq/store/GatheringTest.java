package io.ferrymq.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GatheringTest {
    private static final long SYNC_NANOS = 2_000_000;

    private final Gathering gathering = new Gathering(1.5);
    private long now;

    @Test
    void aLoneCallerNeverWaits() {
        for (int i = 0; i < 100; i++) {
            sync(1);
            assertThat(gathering.patienceNanos(1, now)).isZero();
        }
    }

    @Test
    void theFirstToReturnWaitsForTheOthersAndTheLastDoesNot() {
        for (int i = 0; i < 100; i++) {
            sync(3);
            assertThat(gathering.patienceNanos(1, now)).isBetween(1L, 2 * SYNC_NANOS);
            assertThat(gathering.patienceNanos(2, now + 1)).isPositive();
            assertThat(gathering.patienceNanos(3, now + 2)).isZero();
        }
    }

    @Test
    void patienceIsCountedInSyncsFromTheEndOfTheLast() {
        Gathering patient = new Gathering(2.5);
        patient.synced(2, 0, SYNC_NANOS);

        assertThat(patient.patienceNanos(1, SYNC_NANOS + 100)).isEqualTo(patient.typicalNanos() * 5 / 2 - 100);
    }

    @Test
    void aCallerWhoComesAfterAPauseDoesNotWait() {
        sync(3);

        assertThat(gathering.patienceNanos(1, now + 2 * SYNC_NANOS)).isZero();
    }

    @Test
    void callersWhoNeverComeAreSeldomWaitedFor() {
        int waits = 0;
        for (int i = 0; i < 100_000; i++) {
            sync(2);
            long patience = gathering.patienceNanos(1, now);
            if (patience > 0) {
                waits++;
                now += patience;
                assertThat(gathering.patienceNanos(1, now)).isZero();
            }
        }

        assertThat(waits).isBetween(1, 50);
    }

    @Test
    void oneStallDoesNotMakeTheNextCallersWaitAsLong() {
        sync(2);
        gathering.synced(2, now, now + 1000 * SYNC_NANOS);

        assertThat(gathering.patienceNanos(1, now + 1000 * SYNC_NANOS)).isLessThan(2 * SYNC_NANOS);
    }

    private void sync(int callers) {
        gathering.synced(callers, now, now + SYNC_NANOS);
        now += SYNC_NANOS;
    }
}
