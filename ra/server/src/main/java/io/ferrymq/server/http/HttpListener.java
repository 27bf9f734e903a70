package io.ferrymq.server.http;

import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.server.port.FragmentBudget;
import io.ferrymq.server.port.Logins;
import io.ferrymq.server.port.Port;
import io.ferrymq.server.port.PortSettings;
import io.netty.channel.Channel;
import java.io.Closeable;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves routes over HTTP. Each connection's state is owned by its event loop. */
public final class HttpListener implements Closeable {
    private static final Logger LOG = System.getLogger(HttpListener.class.getName());
    private static final String THREAD_NAME = "ferry-http";
    private static final int WORKERS = 8;

    private final DaemonThreads threads = new DaemonThreads(THREAD_NAME);
    /** Its queue holds one request of each connection at most. */
    private final ThreadPoolExecutor workers =
            new ThreadPoolExecutor(WORKERS, WORKERS, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads);

    private final ScheduledExecutorService postman = threads.newTimer(1);
    private final Lobby lobby = new Lobby();

    private final Site site;
    private final Logins logins;
    private final FragmentBudget bodies;
    private final Function<ScheduledExecutorService, List<Route>> routes;
    private final @Nullable WebSocketEndpoint webSocket;
    private final Port port;

    /** Made for the first connection, since loading the routes would slow the broker's start. The monitor guards it. */
    private @Nullable Dispatcher dispatcher;

    private HttpListener(
            PortSettings settings,
            Site site,
            Logins logins,
            FragmentBudget bodies,
            Function<ScheduledExecutorService, List<Route>> routes,
            @Nullable WebSocketEndpoint webSocket) {
        this.webSocket = webSocket;
        this.site = site;
        this.logins = logins;
        this.bodies = bodies;
        this.routes = routes;
        workers.allowCoreThreadTimeOut(true);
        port = Port.open(settings, THREAD_NAME, this::receive);
    }

    /**
     * Answers to its own host, to {@code localhost}, to any IP address, and to the other names given.
     *
     * @param routes is given one thread, for the routes that must not share the workers
     */
    public static HttpListener open(
            PortSettings settings,
            List<String> otherNames,
            Logins logins,
            FragmentBudget bodies,
            Function<ScheduledExecutorService, List<Route>> routes,
            @Nullable WebSocketEndpoint webSocket) {
        Site site = new Site(settings.given().host(), otherNames, settings.tls() != null);
        HttpListener listener = new HttpListener(settings, site, logins, bodies, routes, webSocket);
        LOG.log(Level.INFO, () -> "Ferry's console is at " + listener.url());
        return listener;
    }

    /** Returns the address of the root, with the port that was chosen if {@code http} left that open. */
    public String url() {
        return port.url("http") + "/";
    }

    @Override
    public void close() {
        port.close();
        workers.shutdownNow();
        postman.shutdownNow();
        threads.join();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // There is nothing to do if closing fails.
    private void receive(Channel channel) {
        InetAddress address = Port.clientOf(channel);
        if (lobby.enter(channel, address)) {
            Exchanges.serve(channel, address, dispatcher(), bodies);
            if (webSocket != null) {
                Upgrade.offer(channel.pipeline(), site, webSocket, () -> Lobby.leave(channel));
            }
        } else {
            channel.close();
        }
    }

    private synchronized Dispatcher dispatcher() {
        if (dispatcher == null) {
            Authentication authentication = new Authentication(logins);
            Routes all = new Routes(Stream.concat(authentication.routes().stream(), routes.apply(postman).stream())
                    .toList());
            dispatcher = new Dispatcher(site, all, authentication, workers);
        }
        return dispatcher;
    }
}
