package io.ferrymq.server.stomp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** What a connection's frames travel in. */
interface Carrier {
    Carrier SOCKET = new Carrier() {
        @Override
        public boolean joinsFrames() {
            return true;
        }

        @Override
        public Object wrap(ByteBuf piece, boolean text, boolean first, boolean last) {
            return piece;
        }

        @Override
        public Object farewell() {
            return Unpooled.EMPTY_BUFFER;
        }
    };

    /** Tells whether one piece may hold several frames. */
    boolean joinsFrames();

    /**
     * Returns what to write for a piece of a frame.
     *
     * @param text whether the whole frame is UTF-8
     */
    Object wrap(ByteBuf piece, boolean text, boolean first, boolean last);

    /** Returns what to write after the last frame. */
    Object farewell();
}
