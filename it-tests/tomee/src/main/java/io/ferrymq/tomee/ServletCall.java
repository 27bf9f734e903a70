package io.ferrymq.tomee;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.lang.reflect.Proxy;
import java.net.URLDecoder;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** As much of a servlet's request and response as the suite's servlets use. Owned by the request's thread. */
final class ServletCall {
    private final HttpExchange exchange;
    private final String pathInfo;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final PrintWriter writer = new PrintWriter(body, false, UTF_8);
    private int status = 200;

    /** What one method does with its arguments. */
    interface Answer extends Function<Object[], @Nullable Object> {}

    ServletCall(HttpExchange exchange, String pathInfo) {
        this.exchange = exchange;
        this.pathInfo = pathInfo;
    }

    /** Returns an object with these methods, by name. Any other throws. */
    static <T> T answering(Class<T> type, Map<String, Answer> methods) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> Objects.requireNonNull(
                                methods.get(method.getName()), () -> "The runner has no " + method)
                        .apply(arguments)));
    }

    HttpServletRequest request() {
        return answering(
                HttpServletRequest.class,
                Map.of(
                        "getMethod", none -> exchange.getRequestMethod(),
                        "getPathInfo", none -> pathInfo,
                        "getParameter", name -> parameter(name[0] + "="),
                        "getContentLength", none -> 0,
                        "getReader",
                                none -> new BufferedReader(new InputStreamReader(exchange.getRequestBody(), UTF_8))));
    }

    HttpServletResponse response() {
        return answering(
                HttpServletResponse.class,
                Map.of(
                        "setContentType", type -> null,
                        "setStatus", code -> status = (int) code[0],
                        "sendError", code -> status = (int) code[0],
                        "getWriter", none -> writer,
                        "getOutputStream", none -> new Output()));
    }

    Reply reply() {
        writer.flush();
        return new Reply(status, body.toByteArray());
    }

    private @Nullable String parameter(String prefix) {
        return Stream.of(String.valueOf(exchange.getRequestURI().getRawQuery()).split("&", -1))
                .filter(pair -> pair.startsWith(prefix))
                .map(pair -> URLDecoder.decode(pair.substring(prefix.length()), UTF_8))
                .findFirst()
                .orElse(null);
    }

    private final class Output extends ServletOutputStream {
        @Override
        public void write(int octet) {
            body.write(octet);
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void setWriteListener(WriteListener listener) {
            throw new UnsupportedOperationException();
        }
    }
}
