package io.ferrymq.server;

import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.protocol.wire.HostAndPort;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.Closeable;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/** Accepts connections for a broker. Each connection's state is owned by its event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // Netty closes a channel that it cannot register.
public final class Listener implements Closeable {
    private static final Logger LOG = System.getLogger(Listener.class.getName());
    private static final WriteBufferWaterMark WATER_MARK = new WriteBufferWaterMark(256 * 1024, 512 * 1024);

    private final ListenerSettings settings;
    private final DaemonThreads threads = new DaemonThreads("ferry-server");
    private final Loops loops = new Loops(threads);
    private final NioServerSocketChannel socket = new NioServerSocketChannel();
    private final Reception reception;

    private Listener(Broker broker, ListenerSettings settings) {
        this.settings = settings;
        reception = new Reception(broker, settings.maxConnections(), threads);
    }

    static Listener open(Broker broker, ListenerSettings settings) {
        Listener listener = new Listener(broker, settings);
        listener.bind();
        LOG.log(Level.INFO, () -> "Ferry's broker listens on " + listener.url());
        return listener;
    }

    /** Returns the URL that clients use, with the port that was chosen if {@code listen} left that open. */
    public String url() {
        return (settings.tls() == null ? "ferry://" : "ferrys://")
                + new HostAndPort(settings.given().host(), socket.localAddress().getPort());
    }

    /** Closes every connection. Their clients find out what became of their requests when they next connect. */
    @Override
    public void close() {
        socket.close().awaitUninterruptibly();
        loops.close();
        reception.close();
        threads.join();
    }

    private void bind() {
        socket.config().setReuseAddress(true);
        socket.pipeline().addLast(new Acceptor());
        loops.next().register(socket).awaitUninterruptibly();
        ChannelFuture bound = socket.bind(settings.address()).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new SettingException("Cannot listen on " + settings.given() + " ("
                    + bound.cause().getMessage() + "). Stop what uses that port, or set listen to another.");
        }
    }

    private void setUp(Channel connection) {
        connection.config().setWriteBufferWaterMark(WATER_MARK).setOption(ChannelOption.TCP_NODELAY, true);
        SSLContext tls = settings.tls();
        if (tls != null) {
            SSLEngine engine = tls.createSSLEngine();
            engine.setUseClientMode(false);
            engine.setNeedClientAuth(settings.needsClientCertificates());
            connection.pipeline().addLast(new SslHandler(engine));
        }
        reception.receive(connection);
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
            LOG.log(Level.WARNING, () -> "Cannot accept connections for a second: " + cause);
            socket.config().setAutoRead(false);
            context.executor().schedule(() -> socket.config().setAutoRead(true), 1, TimeUnit.SECONDS);
        }
    }
}
