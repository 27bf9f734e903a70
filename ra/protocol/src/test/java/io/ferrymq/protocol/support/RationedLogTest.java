package io.ferrymq.protocol.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class RationedLogTest {
    private final Logger target = Logger.getLogger(RationedLogTest.class.getName());

    @Test
    void aFloodTakesTenLinesAMinuteAndTheNextSaysHowManyAreMissing() {
        List<String> lines = new ArrayList<>();
        target.setFilter(line -> !lines.add(line.getMessage()));
        AtomicLong now = new AtomicLong(5);
        RationedLog log = new RationedLog(System.getLogger(target.getName()), now::get);

        for (int event = 0; event < 1000; event++) {
            log.log(Level.WARNING, () -> "Mend it.");
            now.addAndGet(10);
        }
        assertThat(lines).hasSize(10).endsWith("Mend it. (More like this are left out for up to a minute.)");

        lines.clear();
        now.addAndGet(50_000);
        log.log(Level.WARNING, () -> "Mend it.");
        log.log(Level.WARNING, () -> "Mend it.");
        assertThat(lines).containsExactly("Mend it. (990 like this were left out.)", "Mend it.");
    }
}
