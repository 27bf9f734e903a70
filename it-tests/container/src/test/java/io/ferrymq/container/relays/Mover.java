package io.ferrymq.container.relays;

import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Patience;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.app.Rows;
import jakarta.ejb.Stateless;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;

/** Does a {@link StoringRelay}'s work once, when it is asked to, and uses the database before the pool. */
@Stateless
public class Mover {

    public void move(String queue, String label) {
        Rows.insert(queue, label);
        try (JMSContext context = Post.XA.createContext()) {
            Message message = context.createConsumer(context.createQueue(queue)).receive(Patience.LIMIT.toMillis());
            context.createProducer()
                    .send(
                            context.createQueue(Relay.outputOf(queue)),
                            Call.of(message).label());
        }
    }
}
