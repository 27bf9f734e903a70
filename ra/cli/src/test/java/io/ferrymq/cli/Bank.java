package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.jms.destination.FerryQueue;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.awaitility.Awaitility;

/**
 * Passes coins between two queues, one way in local transactions and back in two phases, and writes each transfer to a
 * journal in the same transaction. A coin is its number and how often it has moved.
 */
final class Bank implements AutoCloseable {
    static final int COINS = 12;

    private static final Queue HERE = new FerryQueue("here");
    private static final Queue THERE = new FerryQueue("there");
    private static final Queue JOURNAL = new FerryQueue("journal");

    private record NumberedXid(long number) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return Long.toString(number).getBytes(UTF_8);
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }

    private final Shell ferry;
    private final AtomicLong confirmed = new AtomicLong();
    private final AtomicLong lastXid = new AtomicLong();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> tellers;
    private volatile boolean closing;

    Bank(Shell ferry) {
        this.ferry = ferry;
        ferry.fill(
                "here", IntStream.range(0, COINS).mapToObj(coin -> coin + " 0").toArray(String[]::new));
        tellers = List.of(threads.submit(this::transferLocally), threads.submit(this::transferInTwoPhases));
    }

    /** Checks that each coin is there once, and that the journal has exactly the transfers that took it there. */
    static void audit(Shell ferry, long leastTransfers) throws XAException {
        try (XAJMSContext context = ferry.factory().createXAContext()) {
            Xid[] prepared = context.getXAResource().recover(XAResource.TMSTARTRSCAN);
            assertThat(prepared).isNotEmpty();
            for (Xid xid : prepared) {
                context.getXAResource().commit(xid, false);
            }
        }
        List<String> coins = new ArrayList<>(ferry.drain("here"));
        coins.addAll(ferry.drain("there"));
        assertThat(coins).map(Bank::numberOf).hasSize(COINS).doesNotHaveDuplicates();
        List<String> transfers = new ArrayList<>();
        for (String coin : coins) {
            IntStream.rangeClosed(1, movesOf(coin)).forEach(move -> transfers.add(numberOf(coin) + " " + move));
        }
        assertThat(ferry.drain("journal")).containsExactlyInAnyOrderElementsOf(transfers);
        assertThat((long) transfers.size()).isGreaterThan(leastTransfers);
    }

    long confirmed() {
        return confirmed.get();
    }

    void awaitTransfers(int more) {
        long wanted = confirmed.get() + more;
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofSeconds(30))
                .until(() -> confirmed.get() >= wanted);
    }

    void prepareATransferAndLeaveIt() throws XAException {
        try (XAJMSContext context = ferry.factory().createXAContext()) {
            JMSConsumer consumer = context.createConsumer(THERE);
            Xid prepared;
            do {
                prepared = prepareTransfer(context, consumer);
            } while (prepared == null);
        }
    }

    @Override
    public void close() throws ExecutionException, InterruptedException {
        closing = true;
        threads.shutdown();
        for (Future<?> teller : tellers) {
            teller.get();
        }
    }

    private void transferLocally() {
        try (JMSContext context = ferry.factory().createContext(JMSContext.SESSION_TRANSACTED)) {
            JMSConsumer consumer = context.createConsumer(HERE);
            while (!closing) {
                if (transfer(context, consumer, THERE)) {
                    context.commit();
                    confirmed.incrementAndGet();
                }
            }
        }
    }

    private Void transferInTwoPhases() throws XAException {
        try (XAJMSContext context = ferry.factory().createXAContext()) {
            JMSConsumer consumer = context.createConsumer(THERE);
            while (!closing) {
                Xid xid = prepareTransfer(context, consumer);
                if (xid != null) {
                    context.getXAResource().commit(xid, false);
                    confirmed.incrementAndGet();
                }
            }
        }
        return null;
    }

    /** Returns null if there was no coin. */
    private Xid prepareTransfer(XAJMSContext context, JMSConsumer consumer) throws XAException {
        XAResource resource = context.getXAResource();
        Xid xid = new NumberedXid(lastXid.incrementAndGet());
        resource.start(xid, XAResource.TMNOFLAGS);
        boolean found = transfer(context, consumer, HERE);
        resource.end(xid, XAResource.TMSUCCESS);
        if (!found) {
            resource.rollback(xid);
            return null;
        }
        resource.prepare(xid);
        return xid;
    }

    private static boolean transfer(JMSContext context, JMSConsumer consumer, Queue to) {
        String coin = consumer.receiveBody(String.class, 20);
        if (coin != null) {
            String moved = numberOf(coin) + " " + (movesOf(coin) + 1);
            context.createProducer().send(to, moved).send(JOURNAL, moved);
        }
        return coin != null;
    }

    private static int numberOf(String coin) {
        return Integer.parseInt(coin.substring(0, coin.indexOf(' ')));
    }

    private static int movesOf(String coin) {
        return Integer.parseInt(coin.substring(coin.indexOf(' ') + 1));
    }
}
