package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The codecs of the values that several commands and results have. */
final class Fields {
    /** Each stands at the index that is its code. */
    private static final List<Ordering> ORDERINGS = List.of(Ordering.SEQUENTIAL, Ordering.STRICT, Ordering.PARALLEL);

    private Fields() {}

    static boolean readBoolean(ByteBuffer in) {
        return in.get() != 0;
    }

    /** Reads a message from a broker, which checked it when it came in. */
    static EncodedMessage readMessage(ByteBuffer in) {
        // The reader uses a frame's array again, but not one in which fragments have come together.
        return in.remaining() > Framing.MAX_FRAME_BYTES
                ? EncodedMessage.sharing(Values.readView(in))
                : EncodedMessage.wrap(Values.readBytes(in));
    }

    static EncodedMessage readCheckedMessage(ByteBuffer in) {
        return readMessage(in).checkForm();
    }

    static List<EncodedMessage> readCheckedMessages(ByteBuffer in) {
        return readList(in, Fields::readCheckedMessage);
    }

    static void writeMessages(ByteWriter out, List<EncodedMessage> messages) {
        writeList(out, messages, EncodedMessage::write);
    }

    static Page.Bookmark readBookmark(ByteBuffer in) {
        Page.Bookmark bookmark = new Page.Bookmark(in.get(), in.getLong());
        require(Envelope.isPriority(bookmark.priority()), "priority");
        return bookmark;
    }

    static void write(ByteWriter out, Page.Bookmark bookmark) {
        out.putByte(bookmark.priority()).putLong(bookmark.key());
    }

    static FeedRequest readFeedRequest(ByteBuffer in) {
        return new FeedRequest(
                Address.read(in),
                Values.readString(in),
                new SubscriptionTerms(SubscriptionName.read(in), readBoolean(in), readBoolean(in), in.getLong()),
                new RetryPolicy(in.getInt(), readDelay(in), readDelay(in)),
                readOrdering(in),
                readBoolean(in));
    }

    static void write(ByteWriter out, FeedRequest request) {
        request.source().write(out);
        SubscriptionTerms terms = request.subscription();
        terms.name().write(out.putString(request.selector()));
        out.putBoolean(terms.durable()).putBoolean(terms.shared()).putLong(terms.excludedOrigin());
        RetryPolicy retries = request.retries();
        out.putInt(retries.maxAttempts());
        out.putInt(Math.toIntExact(retries.delayMillis())).putInt(Math.toIntExact(retries.maxDelayMillis()));
        out.putByte(ORDERINGS.indexOf(request.ordering())).putBoolean(request.automatic());
    }

    /** The list grows with what is read, so a false count runs into the end of the input instead of into memory. */
    static <T> List<T> readList(ByteBuffer in, Function<ByteBuffer, T> element) {
        List<T> list = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            list.add(element.apply(in));
        }
        return list;
    }

    static <T> void writeList(ByteWriter out, List<T> list, BiConsumer<T, ByteWriter> element) {
        out.putInt(list.size());
        list.forEach(value -> element.accept(value, out));
    }

    static void require(boolean sound, String field) {
        if (!sound) {
            throw new IllegalArgumentException("The " + field + " is out of range");
        }
    }

    private static Ordering readOrdering(ByteBuffer in) {
        byte code = in.get();
        require(code >= 0 && code < ORDERINGS.size(), "ordering");
        return ORDERINGS.get(code);
    }

    private static int readDelay(ByteBuffer in) {
        int millis = in.getInt();
        require(millis >= 0, "delay");
        return millis;
    }
}
