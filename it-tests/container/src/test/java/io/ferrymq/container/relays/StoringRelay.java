package io.ferrymq.container.relays;

import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.app.Rows;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** A {@link Relay} that also inserts a row. */
public class StoringRelay implements MessageListener {

    @Override
    public void onMessage(Message message) {
        Relay.forward(message, Post.XA);
        Call call = Call.of(message);
        Rows.insert(call.destination(), call.label());
    }
}
