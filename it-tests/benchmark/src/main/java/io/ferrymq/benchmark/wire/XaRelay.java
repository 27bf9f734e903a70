package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.messages.Bodies;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.XASession;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A client that moves each message from one queue to another in a two-phase transaction of its own. */
final class XaRelay implements Clients.Job {
    private static final AtomicLong TRANSACTIONS = new AtomicLong();

    private record Branch(long number) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }

    private final XASession session;
    private final XAResource resource;
    private final MessageConsumer consumer;
    private final MessageProducer producer;
    private final Tally tally;

    XaRelay(XASession session, String from, String to, Tally tally) throws JMSException {
        this.session = session;
        this.tally = tally;
        resource = session.getXAResource();
        consumer = session.createConsumer(session.createQueue(from));
        producer = session.createProducer(session.createQueue(to));
    }

    @Override
    public void run() throws JMSException, XAException {
        while (true) {
            Xid branch = new Branch(TRANSACTIONS.incrementAndGet());
            resource.start(branch, XAResource.TMNOFLAGS);
            Message message = Flow.next(consumer, tally);
            if (message == null) {
                resource.end(branch, XAResource.TMSUCCESS);
                resource.rollback(branch);
                return;
            }
            byte[] body = Bodies.of(message);
            producer.send(Bodies.message(session, body));
            resource.end(branch, XAResource.TMSUCCESS);
            resource.prepare(branch);
            resource.commit(branch, /* onePhase= */ false);
            tally.record(body);
        }
    }
}
