package io.ferrymq.server.stomp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.EncoderException;
import io.netty.handler.codec.stomp.DefaultStompHeadersSubframe;
import io.netty.handler.codec.stomp.StompCommand;
import io.netty.handler.codec.stomp.StompHeadersSubframe;
import io.netty.handler.codec.stomp.StompSubframeEncoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command and headers of a frame for the client. */
final class Head {
    private static final Encoder ENCODER = new Encoder();

    /** Used outside the pipeline, since the outlet joins heads and bodies itself. It has no state. */
    private static final class Encoder extends StompSubframeEncoder {
        ByteBuf encode(ChannelHandlerContext context, StompHeadersSubframe head) {
            List<Object> encoded = new ArrayList<>(1);
            try {
                encode(context, head, encoded);
            } catch (Exception e) {
                throw new EncoderException(e);
            }
            return (ByteBuf) encoded.get(0);
        }
    }

    private final Version version;
    private final StompHeadersSubframe head;

    Head(StompCommand command, Version version) {
        this.version = version;
        head = new DefaultStompHeadersSubframe(command);
    }

    /** Leaves out a header whose value is null. */
    Head with(String name, @Nullable String value) {
        if (value != null) {
            head.headers().add(version.spellName(name), version.spell(value));
        }
        return this;
    }

    /** The name must be one that every version can spell. */
    Head with(String name, long value) {
        head.headers().add(name, Long.toString(value));
        return this;
    }

    /** The caller releases the bytes. */
    ByteBuf encode(ChannelHandlerContext context) {
        if (version != Version.V1_0) {
            return ENCODER.encode(context, head);
        }
        // Netty's encoder always escapes, and this version has no escapes.
        StringBuilder text = new StringBuilder(head.command().name()).append('\n');
        head.headers()
                .forEach(header -> text.append(header.getKey())
                        .append(':')
                        .append(header.getValue())
                        .append('\n'));
        return ByteBufUtil.writeUtf8(context.alloc(), text.append('\n'));
    }
}
