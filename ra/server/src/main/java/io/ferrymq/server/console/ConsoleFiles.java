package io.ferrymq.server.console;

import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.http.Refusal;
import io.ferrymq.server.http.Request;
import io.ferrymq.server.http.Response;
import io.ferrymq.server.http.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Pattern;

/** Serves the console's page, scripts and styles from the jar. They say nothing of the broker, so anyone may load them. */
final class ConsoleFiles {
    private static final Pattern PATH = Pattern.compile("/|(/[a-z]+)?/[A-Za-z-]+(\\.esm|\\.min)?\\.(js|css|svg)");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    static final Route ROUTE = Route.getByAnyone(PATH.asMatchPredicate(), ConsoleFiles::serve);

    private ConsoleFiles() {}

    private static Response serve(Request request) {
        String path = request.path().equals("/") ? "/index.html" : request.path();
        String type = TYPES.get(path.substring(path.lastIndexOf('.') + 1));
        try (InputStream file = ConsoleFiles.class.getResourceAsStream("web" + path)) {
            if (file == null || type == null) {
                throw Refusal.notFound("There is nothing at " + Text.quote(path) + ".");
            }
            return Response.of(type, file.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
