package io.ferrymq.server.port;

import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.protocol.wire.HostAndPort;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.FastThreadLocal;
import io.netty.util.internal.PlatformDependent;
import java.io.Closeable;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;

/** A listening socket and its event loops. It sets up TLS on each connection, and leaves the rest to its protocol. */
@SuppressWarnings("FutureReturnValueIgnored") // Netty closes a channel that it cannot register.
public final class Port implements Closeable {
    private static final RationedLog LOG = new RationedLog(Port.class);
    private static final WriteBufferWaterMark WATER_MARK = new WriteBufferWaterMark(256 * 1024, 512 * 1024);
    /** The build relocates this name with Netty, so no other copy reads it. */
    private static final String JFR_PROPERTY = "io.netty.jfr.enabled";

    // Netty would give Flight Recorder a listener, which holds the adapter's class loader for ever. It reads this once.
    static {
        boolean ours = System.getProperties().putIfAbsent(JFR_PROPERTY, "false") == null;
        PlatformDependent.isJfrEnabled();
        if (ours) {
            System.clearProperty(JFR_PROPERTY);
        }
    }

    private final PortSettings settings;
    private final Loops loops;
    private final NioServerSocketChannel socket = new NioServerSocketChannel();
    private final Consumer<Channel> protocol;

    private Port(PortSettings settings, String threadName, Consumer<Channel> protocol) {
        this.settings = settings;
        this.protocol = protocol;
        loops = new Loops(threadName);
    }

    /**
     * Has Netty set itself up, on a socket that is never bound, which a new process can do while its broker starts. The
     * class's monitor keeps this apart from {@link #open}, since two threads that initialise the same classes can
     * deadlock.
     */
    public static synchronized void prepare() {
        Loops loops = new Loops("ferry-prepare");
        Channel unbound = new NioServerSocketChannel();
        unbound.pipeline().addLast(new ChannelInboundHandlerAdapter());
        loops.next().register(unbound).awaitUninterruptibly();
        loops.close();
        FastThreadLocal.removeAll();
    }

    /** Gives each connection to the protocol, on its event loop. Throws a {@link SettingException} if it cannot bind. */
    public static synchronized Port open(PortSettings settings, String threadName, Consumer<Channel> protocol) {
        try {
            Port port = new Port(settings, threadName, protocol);
            port.bind();
            return port;
        } finally {
            // Netty keeps caches on the calling thread, which would hold the adapter's class loader for as long as it
            // lives.
            FastThreadLocal.removeAll();
        }
    }

    public static InetAddress clientOf(Channel connection) {
        return ((InetSocketAddress) connection.remoteAddress()).getAddress();
    }

    /** Has the port that was chosen if the setting left that open, and an {@code s} after the scheme for TLS. */
    public String url(String scheme) {
        return scheme
                + (settings.tls() == null ? "://" : "s://")
                + new HostAndPort(settings.given().host(), socket.localAddress().getPort());
    }

    /** Closes every connection, and returns when the port's threads have ended. */
    @Override
    public void close() {
        socket.close().awaitUninterruptibly();
        loops.close();
        FastThreadLocal.removeAll();
    }

    private void bind() {
        socket.config().setReuseAddress(true);
        socket.pipeline().addLast(new Acceptor());
        loops.next().register(socket).awaitUninterruptibly();
        ChannelFuture bound = socket.bind(settings.address()).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new SettingException("Cannot listen on " + settings.given() + " ("
                    + bound.cause().getMessage() + "). Stop what uses that port, or set " + settings.name()
                    + " to another.");
        }
    }

    private void setUp(Channel connection) {
        connection.config().setWriteBufferWaterMark(WATER_MARK).setOption(ChannelOption.TCP_NODELAY, true);
        SSLContext tls = settings.tls();
        if (tls != null) {
            SSLEngine engine = tls.createSSLEngine();
            engine.setUseClientMode(false);
            engine.setNeedClientAuth(settings.needsClientCertificates());
            connection.pipeline().addLast(new DiscreetTls(engine));
        }
        protocol.accept(connection);
    }

    /** Netty's complaint about plain text quotes it, and so would put the client's password in the log. */
    private static final class DiscreetTls extends SslHandler {
        DiscreetTls(SSLEngine engine) {
            super(engine);
        }

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws SSLException {
            try {
                super.decode(context, in, out);
            } catch (NotSslRecordException e) {
                throw new NotSslRecordException("it did not use TLS");
            }
        }
    }

    private final class Acceptor extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object accepted) {
            Channel connection = (Channel) accepted;
            connection.pipeline().addLast(new ChannelInitializer<>() {
                @Override
                protected void initChannel(Channel registered) {
                    setUp(registered);
                }
            });
            loops.next().register(connection);
        }

        /** Most likely the process has run out of file descriptors, and trying again at once would only spin. */
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.log(
                    Level.WARNING,
                    () -> "Cannot accept connections for a second (" + cause
                            + "). Raise the process's limit on open files, or lower maxConnections.");
            socket.config().setAutoRead(false);
            context.executor().schedule(() -> socket.config().setAutoRead(true), 1, TimeUnit.SECONDS);
        }
    }
}
