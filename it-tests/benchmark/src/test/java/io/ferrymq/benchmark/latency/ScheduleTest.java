package io.ferrymq.benchmark.latency;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ScheduleTest {
    @Test
    void chargesOneStallToEveryMessageThatWaitedBehindIt() throws InterruptedException {
        Schedule schedule = new Schedule(10_000, 0);
        for (int number = 0; number < 100; number++) {
            schedule.awaitTurn(number);
            if (number == 0) {
                Thread.sleep(50);
            }
            schedule.arrived(number);
        }

        assertThat(schedule.microsAt(1)).isGreaterThan(40_000);
    }

    @Test
    void sendsNoMessageBeforeItsTurn() {
        Schedule schedule = new Schedule(1_000, 0);
        long startNanos = System.nanoTime();
        schedule.awaitTurn(0);
        schedule.awaitTurn(20);

        assertThat(System.nanoTime() - startNanos).isGreaterThanOrEqualTo(20_000_000);
    }
}
