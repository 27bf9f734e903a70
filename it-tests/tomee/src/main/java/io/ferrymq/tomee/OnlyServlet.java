package io.ferrymq.tomee;

import com.sun.net.httpserver.HttpExchange;
import jakarta.enterprise.context.RequestScoped;
import jakarta.servlet.ServletConfig;
import jakarta.servlet.http.HttpServlet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.openejb.assembler.classic.WebAppInfo;
import org.apache.openejb.core.WebContext;
import org.apache.webbeans.config.WebBeansContext;
import org.apache.webbeans.spi.ContextsService;
import org.jspecify.annotations.Nullable;

/**
 * The one servlet of a web application, if it has any. TomEE injects it, and it is called with the application's class
 * loader, names and request scope. Thread-safe.
 */
final class OnlyServlet {
    /** Declared in a web fragment, which only Tomcat would read. */
    private static final String TEST_RUNNER = "org.jboss.arquillian.protocol.servlet5.runner.ServletTestRunner";

    private final WebContext web;
    private final @Nullable HttpServlet servlet;

    OnlyServlet(WebContext web, WebAppInfo info) throws Exception {
        this.web = web;
        String className = info.webAnnotatedClasses.stream()
                .flatMap(classes -> classes.list.stream())
                .map(file -> file.replaceFirst(".*/WEB-INF/classes/(.*)\\.class", "$1")
                        .replace('/', '.'))
                .findFirst()
                .orElse(TEST_RUNNER);
        boolean present = web.getClassLoader().getResource(className.replace('.', '/') + ".class") != null;
        servlet = present ? inApplication(() -> create(web, className)) : null;
    }

    Reply call(HttpExchange exchange, String pathInfo) throws Exception {
        HttpServlet target = servlet;
        if (target == null) {
            return new Reply(404, new byte[0]);
        }
        ServletCall call = new ServletCall(exchange, pathInfo);
        return inApplication(() -> {
            Optional<ContextsService> scopes =
                    Optional.ofNullable(web.getWebBeansContext()).map(WebBeansContext::getContextsService);
            scopes.ifPresent(cdi -> cdi.startContext(RequestScoped.class, null));
            try {
                target.service(call.request(), call.response());
                return call.reply();
            } finally {
                scopes.ifPresent(cdi -> cdi.endContext(RequestScoped.class, null));
            }
        });
    }

    private static HttpServlet create(WebContext web, String className) throws Exception {
        var created = (HttpServlet) web.newInstance(web.getClassLoader().loadClass(className));
        created.init(ServletCall.answering(
                ServletConfig.class,
                Map.of("getInitParameter", name -> null, "getServletContext", none -> web.getServletContext())));
        return created;
    }

    private <T> T inApplication(Callable<T> work) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(web.getClassLoader());
        try {
            return work.call();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
