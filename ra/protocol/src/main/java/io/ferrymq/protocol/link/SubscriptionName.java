package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import io.ferrymq.protocol.support.Text;
import java.nio.ByteBuffer;

/**
 * Names a durable or shared subscription.
 *
 * @param clientId empty if there is none
 */
public record SubscriptionName(String clientId, String name) {

    public static SubscriptionName read(ByteBuffer in) {
        return new SubscriptionName(Values.readString(in), Values.readString(in));
    }

    public void write(ByteWriter out) {
        out.putString(clientId).putString(name);
    }

    @Override
    public String toString() {
        return Text.quote(name) + (clientId.isEmpty() ? "" : " of client " + Text.quote(clientId));
    }
}
