package io.ferrymq.container.field;

import io.ferrymq.container.app.Bystander;
import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.app.Rows;
import io.ferrymq.container.relays.Relay;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.Xid;

/**
 * Two beans around a slow commit. The writer sends a message and inserts a row, and a resource between the two holds up
 * the second phase; the reader needs the row for the message.
 */
public class SlowCommit implements MessageListener {
    public static final String WRITER = "slowWriter";
    public static final String READER = "hastyReader";

    /** A server that commits the database first would never let the reader come early. */
    private static final long LONGEST_HOLD_SECONDS = 2;

    private static final CountDownLatch READER_CAME = new CountDownLatch(1);

    @Override
    public void onMessage(Message message) {
        Call call = Call.of(message);
        if (call.destination().equals(WRITER)) {
            Post.XA.send(READER, call.text());
            new Slow().enlist();
            Rows.insert(WRITER, call.text());
            return;
        }
        boolean found = Rows.of(WRITER).contains(call.text());
        READER_CAME.countDown();
        if (!found) {
            throw new IllegalStateException("There is no row for " + call.text());
        }
        Relay.forward(message, Post.XA);
    }

    private static final class Slow extends Bystander {
        @Override
        public void commit(Xid xid, boolean onePhase) {
            try {
                var unused = READER_CAME.await(LONGEST_HOLD_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
