package io.ferrymq.tomee;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLConnection;
import java.util.Properties;
import java.util.concurrent.Executors;
import org.apache.openejb.OpenEJB;
import org.apache.openejb.assembler.classic.WebAppBuilder;
import org.apache.openejb.loader.IO;
import org.apache.openejb.loader.SystemInstance;
import org.apache.openejb.web.LightweightWebAppBuilder;

/**
 * Starts TomEE's container, and stands in for the Tomcat around it. On a loopback port it takes {@code /-/deploy},
 * {@code /-/undeploy} and {@code /-/configure}, for more of {@code system.properties}, with a file's path as the body, and passes {@code /<application>/} to that one's servlet.
 */
public final class Runner {
    private Runner() {}

    private interface Handler {
        Reply handle(HttpExchange exchange) throws Exception;
    }

    public static void main(String[] arguments) throws Exception {
        // As in Tomcat. An archive that is deployed again would otherwise be read from the cache.
        URLConnection.setDefaultUseCaches("jar", false);
        SystemInstance.init(new Properties());
        SystemInstance.get().setComponent(WebAppBuilder.class, new LightweightWebAppBuilder());
        OpenEJB.init(new Properties());
        Deployments deployments = new Deployments();

        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0]));
        HttpServer http = HttpServer.create(address, 0);
        http.setExecutor(Executors.newCachedThreadPool());
        serve(http, "/-/deploy", exchange -> {
            deployments.deploy(fileIn(exchange));
            return Reply.DONE;
        });
        serve(http, "/-/undeploy", exchange -> {
            deployments.undeploy(fileIn(exchange));
            return Reply.DONE;
        });
        serve(http, "/-/configure", exchange -> {
            SystemInstance.get().getProperties().putAll(IO.readProperties(fileIn(exchange)));
            return Reply.DONE;
        });
        serve(http, "/", exchange -> {
            String[] path = exchange.getRequestURI().getPath().split("/", 3);
            return deployments.servletOf(path[1]).call(exchange, "/" + path[2]);
        });
        http.start();
        System.out.println("The runner is ready.");
    }

    private static File fileIn(HttpExchange exchange) throws IOException {
        return new File(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    }

    private static void serve(HttpServer http, String path, Handler handler) {
        http.createContext(path, exchange -> {
            try (exchange) {
                Reply reply = replyTo(exchange, handler);
                exchange.sendResponseHeaders(reply.status(), reply.body().length == 0 ? -1 : reply.body().length);
                exchange.getResponseBody().write(reply.body());
            }
        });
    }

    private static Reply replyTo(HttpExchange exchange, Handler handler) {
        try {
            return handler.handle(exchange);
        } catch (Exception | LinkageError e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            return new Reply(500, trace.toString().getBytes(UTF_8));
        }
    }
}
