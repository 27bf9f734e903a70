package io.ferrymq.jms.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ReadersTest {
    /** If it stood back after every read, a large message would crawl towards a consumer that has stopped asking. */
    @Test
    void theThreadReadsOnWithoutPausesOnceTheOthersHaveLeft() {
        AtomicInteger chancesToStandBack = new AtomicInteger();
        Readers readers = new Readers(() -> chancesToStandBack.incrementAndGet() < 0);
        for (int offers = 0; offers < 10; offers++) {
            assertThat(readers.beginReadingIfFree()).isFalse();
        }

        readers.standBackIfUnneeded();
        assertThat(chancesToStandBack.getAndSet(0)).isPositive();
        readers.standBackIfUnneeded();

        assertThat(chancesToStandBack).hasValue(0);
    }
}
