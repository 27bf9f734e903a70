package io.ferrymq.server.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.support.Text;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a connection's bytes into frames, and stops between two while its {@link Valve} says so.
 *
 * <pre>
 * { EOL } command EOL { name ":" value EOL } EOL body NUL
 * </pre>
 *
 * <p>Netty's STOMP decoder refuses a colon in a passcode or in any value of STOMP 1.0, unescapes whatever the version,
 * and garbles the characters that take four bytes, and a step that mended each head for it would have to do all of this.
 */
final class FrameReader extends ByteToMessageDecoder {
    static final int MOST_HEAD_BYTES = EncodedMessage.MAX_HEADER_BYTES;

    private static final int MOST_HEADERS = 1000;
    private static final int MOST_COMMAND_BYTES = 1024;
    private static final int MOST_LOG_IN_BYTES = 16 * 1024;
    private static final byte NUL = 0;
    private static final byte LF = '\n';
    private static final long UNTIL_NUL = -1;
    private static final Setting<Long> CONTENT_LENGTH = Frame.amount(Headers.CONTENT_LENGTH, UNTIL_NUL, "bytes");

    /** Hears what has been read. */
    interface Listener {
        /** The body is valid only during the call. */
        void take(Frame frame, ByteBuf body);

        /** The frame is as much as was read of it. */
        void malformed(@Nullable Frame frame, FrameException cause);
    }

    private final Valve valve;
    private final Listener listener;

    /** Null until the client has logged in. */
    private @Nullable Version version;

    private int mostHeadBytes = MOST_LOG_IN_BYTES;
    private int mostBodyBytes = MOST_LOG_IN_BYTES;

    private @Nullable Frame frame;
    private int headBytes;
    /** How much of an unfinished line is known to hold no end. */
    private int searchedBytes;

    private boolean inBody;
    private long contentLength;
    /** The start of a body that did not arrive in one piece. */
    private @Nullable ByteBuf gathered;

    FrameReader(Valve valve, Listener listener) {
        this.valve = valve;
        this.listener = listener;
    }

    void admit(Version agreed, SizeLimit limit) {
        version = agreed;
        mostHeadBytes = MOST_HEAD_BYTES;
        mostBodyBytes = limit.maxMessageBytes();
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        try {
            while (in.isReadable() && valve.letsFramesThrough() && advance(in)) {
                if (frame == null) {
                    valve.frameEnded(in.readableBytes());
                }
            }
        } catch (FrameException e) {
            listener.malformed(frame, e);
        }
        if (valve.isShut()) {
            in.skipBytes(in.readableBytes());
            gathered = null;
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) throws Exception {
        if (event == Valve.Signal.OPENED) {
            channelRead(context, Unpooled.EMPTY_BUFFER);
        }
        super.userEventTriggered(context, event);
    }

    /** Takes a line or a body, and returns false if that is not all there. */
    private boolean advance(ByteBuf in) throws FrameException {
        if (inBody) {
            return readBody(requireNonNull(frame), in);
        }
        String line = readLine(in);
        if (line == null) {
            return false;
        }
        if (frame == null) {
            // An empty line between frames is a heart-beat.
            frame = line.isEmpty() ? null : new Frame(Command.named(line), new LinkedHashMap<>());
            headBytes = 0;
        } else if (line.isEmpty()) {
            contentLength = frame.get(CONTENT_LENGTH);
            checkBodySize(contentLength);
            inBody = true;
        } else {
            addHeader(frame, line);
        }
        return true;
    }

    private @Nullable String readLine(ByteBuf in) throws FrameException {
        int start = in.readerIndex();
        int end = in.indexOf(start + searchedBytes, in.writerIndex(), LF);
        int arrived = (end < 0 ? in.writerIndex() : end) - start;
        if (in.indexOf(start + searchedBytes, start + arrived, NUL) >= 0) {
            throw new FrameException(
                    frame == null
                            ? "A NUL came where a command should be. If the last body had one, it needs content-length."
                            : "A NUL came among the headers. They must end with an empty line.");
        }
        if (frame == null && arrived > MOST_COMMAND_BYTES) {
            throw new FrameException("A frame must begin with a line that is a command.");
        }
        if (frame != null && headBytes + arrived > mostHeadBytes) {
            throw new FrameException("This frame's headers may have " + mostHeadBytes + " bytes at most.");
        }
        searchedBytes = end < 0 ? arrived : 0;
        if (end < 0) {
            return null;
        }
        int length = arrived > 0 && in.getByte(end - 1) == '\r' ? arrived - 1 : arrived;
        String line = in.toString(start, length, UTF_8);
        if (line.indexOf('\uFFFD') >= 0 && !ByteBufUtil.isText(in, start, length, UTF_8)) {
            throw new FrameException("A command or header is not UTF-8.");
        }
        headBytes += arrived + 1;
        in.readerIndex(end + 1);
        return line;
    }

    private void addHeader(Frame to, String line) throws FrameException {
        int colon = line.indexOf(':');
        if (colon <= 0) {
            // What is wrong in a log-in may be a password.
            throw new FrameException((to.command().logsIn() ? "A line" : Text.quote(line))
                    + " is not a header. A header is a name, a colon and a value.");
        }
        to.headers().putIfAbsent(decode(to, line.substring(0, colon)), decode(to, line.substring(colon + 1)));
        if (to.headers().size() > MOST_HEADERS) {
            throw new FrameException("A frame may have " + MOST_HEADERS + " headers at most.");
        }
    }

    private String decode(Frame of, String text) throws FrameException {
        return switch (of.command()) {
            case CONNECT -> text;
            // The specification can be read both ways, and clients differ.
            case STOMP -> Version.unescape(text, false);
            default -> version == Version.V1_0 ? text.strip() : Version.unescape(text, true);
        };
    }

    private boolean readBody(Frame of, ByteBuf in) throws FrameException {
        int before = gathered == null ? 0 : gathered.readableBytes();
        int rest = contentLength == UNTIL_NUL ? in.bytesBefore(NUL) : (int) contentLength - before;
        boolean whole = rest >= 0 && rest < in.readableBytes();
        ByteBuf piece = in.readSlice(whole ? rest : in.readableBytes());
        checkBodySize((long) before + piece.readableBytes());
        ByteBuf body = whole && gathered == null ? piece : gather(piece);
        if (!whole) {
            return false;
        }
        if (in.readByte() != NUL) {
            throw new FrameException("No NUL follows the " + contentLength
                    + " bytes that content-length gives. It counts the body's bytes, not its characters.");
        }
        frame = null;
        inBody = false;
        gathered = null;
        listener.take(of, body);
        return true;
    }

    /** Grows with what arrives, not with what is announced. Netty's own growth would copy a large body too often. */
    private ByteBuf gather(ByteBuf piece) {
        ByteBuf body = gathered == null ? Unpooled.EMPTY_BUFFER : gathered;
        if (body.writableBytes() < piece.readableBytes()) {
            long doubled = 2L * (body.readableBytes() + piece.readableBytes());
            byte[] larger =
                    new byte[(int) Math.min(doubled, contentLength == UNTIL_NUL ? mostBodyBytes : contentLength)];
            body = Unpooled.wrappedBuffer(larger).clear().writeBytes(body);
        }
        gathered = piece.isReadable() ? body.writeBytes(piece) : body;
        return body;
    }

    private void checkBodySize(long bytes) throws FrameException {
        if (bytes > mostBodyBytes) {
            throw new FrameException("The body has more than " + mostBodyBytes + " bytes, which is "
                    + (version == null ? "the most before a log-in." : "the broker's maxMessageSize."));
        }
    }
}
