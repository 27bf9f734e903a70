package io.ferrymq.store.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StallTest {
    private final Logger log = Logger.getLogger(GroupCommit.class.getName());
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @Test
    void aWriteThatHangsIsReportedOnceWhileItHangs(@TempDir Path root) throws Exception {
        log.setFilter(record -> !warnings.add(record.getMessage()));
        ExecutorService callers = Executors.newCachedThreadPool();
        CompletableFuture<Void> release = new CompletableFuture<>();
        try (TestStore test = new TestStore(root)) {
            test.write(0, 10);
            test.disk.beforeWrite = release::join;
            long ticket = test.append(1, 10);
            Callable<Void> sync = () -> {
                test.store.sync(ticket);
                return null;
            };
            List<Future<Void>> calls =
                    Stream.generate(() -> callers.submit(sync)).limit(3).toList();

            try {
                await().atMost(Duration.ofSeconds(30)).until(() -> !warnings.isEmpty());
            } finally {
                release.complete(null);
            }

            for (Future<Void> call : calls) {
                call.get();
            }
            assertThat(warnings).singleElement().asString().contains("0000000000.log", "Check the disk");
        } finally {
            callers.shutdown();
            log.setFilter(null);
        }
    }
}
