package io.ferrymq.container.relays;

import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Post;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Sends each message's label on, in the transaction that receives it. */
public class Relay implements MessageListener {

    public static String outputOf(String destination) {
        return destination + ".relayed";
    }

    public static void forward(Message message, Post post) {
        Call call = Call.of(message);
        post.send(outputOf(call.destination()), call.label());
    }

    @Override
    public void onMessage(Message message) {
        forward(message, Post.XA);
    }
}
