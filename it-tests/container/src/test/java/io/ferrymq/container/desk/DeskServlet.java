package io.ferrymq.container.desk;

import io.ferrymq.container.app.Post;
import io.ferrymq.container.app.Rows;
import io.ferrymq.container.server.Names;
import jakarta.jms.JMSContext;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** The server's side of a {@link Desk}. Texts travel one on a line. */
@WebServlet("/*")
public class DeskServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    public void init() {
        Rows.createTable();
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Post post = new Post(request.getParameter("factory"));
        String name = request.getParameter("name");
        List<String> texts = request.getReader().lines().toList();
        response.setContentType("text/plain");
        switch (request.getPathInfo()) {
            case "/send" -> post.send(name, texts, Map.of());
            case "/publish" -> post.publish(name, texts, Map.of());
            case "/texts" -> post.texts(name).forEach(response.getWriter()::println);
            case "/fill" -> fill(post, name, Names.POOL_SIZE);
            case "/rows" -> Rows.of(name).forEach(response.getWriter()::println);
            case "/classes" -> liveClasses(name).forEach(response.getWriter()::println);
            case "/traces" -> traces().forEach(response.getWriter()::println);
            default -> response.sendError(HttpServletResponse.SC_NOT_FOUND);
        }
    }

    private static void fill(Post post, String queue, int connections) {
        if (connections > 0) {
            try (JMSContext context = post.createContext()) {
                context.createProducer().send(context.createQueue(queue), "held");
                fill(post, queue, connections - 1);
            }
        }
    }

    private static Stream<String> liveClasses(String prefix) {
        diagnose("gcRun");
        return diagnose("vmClassHierarchy", new Object[] {new String[0]})
                .lines()
                .filter(line -> line.contains("--" + prefix));
    }

    private static String diagnose(String command, Object... arguments) {
        try {
            return String.valueOf(ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            command,
                            arguments,
                            Stream.of(arguments)
                                    .map(argument -> argument.getClass().getName())
                                    .toArray(String[]::new)));
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Stream<String> traces() {
        Stream<String> threads = Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> Names.isFerrysThread(thread.getKey().getName())
                        || Stream.of(thread.getValue()).anyMatch(DeskServlet::isFerrys))
                .map(thread -> "thread " + thread.getKey().getName());
        Stream<String> properties = System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.contains("ferry"))
                .map(name -> "property " + name);
        return Stream.concat(threads, properties);
    }

    private static boolean isFerrys(StackTraceElement frame) {
        return frame.getClassName().matches("io\\.ferrymq\\.(?!container|harness|faults|tomee).*");
    }
}
