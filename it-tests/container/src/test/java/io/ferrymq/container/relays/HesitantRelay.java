package io.ferrymq.container.relays;

import io.ferrymq.container.app.Bystander;
import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Post;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.transaction.xa.Xid;

/** A {@link Relay} whose transaction stays between its two phases until the file that the message names exists. */
public class HesitantRelay implements MessageListener {

    @Override
    public void onMessage(Message message) {
        Relay.forward(message, Post.XA);
        new Hesitation(Path.of(Call.of(message).text())).enlist();
    }

    private static final class Hesitation extends Bystander {
        private final Path signal;

        Hesitation(Path signal) {
            this.signal = signal;
        }

        @Override
        public int prepare(Xid xid) {
            Patience.await().until(() -> Files.exists(signal));
            return XA_OK;
        }

        @Override
        public void commit(Xid xid, boolean onePhase) {}
    }
}
