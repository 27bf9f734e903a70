package io.ferrymq.container.server;

import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/**
 * The distribution's own {@code jboss-cli}, loaded into this JVM, because starting it for each command would take
 * longer than the tests. Owned by the thread that runs the tests.
 */
final class JbossCli {
    private final ClassLoader loader;
    private final Class<?> contextType;
    private final Object context;

    JbossCli(Path clientJar, int port) {
        try {
            loader = new URLClassLoader(new URL[] {clientJar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
            contextType = loader.loadClass("org.jboss.as.cli.CommandContext");
            Class<?> factory = loader.loadClass("org.jboss.as.cli.CommandContextFactory");
            context = call(() -> factory.getMethod(
                            "newCommandContext",
                            String.class,
                            int.class,
                            String.class,
                            char[].class,
                            InputStream.class,
                            OutputStream.class)
                    .invoke(
                            factory.getMethod("getInstance").invoke(null),
                            Loopback.ADDRESS,
                            port,
                            null,
                            null,
                            InputStream.nullInputStream(),
                            OutputStream.nullOutputStream()));
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    void connect() {
        call(() -> contextType.getMethod("connectController").invoke(context));
    }

    /** Throws if the command fails, with what the server answered. */
    void run(String command) {
        System.out.println("jboss-cli: " + command);
        call(() -> contextType.getMethod("handle", String.class).invoke(context, command));
    }

    void run(Page.Block commands) {
        commands.commands().forEach(this::run);
    }

    private Object call(Reflection reflection) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return reflection.call();
        } catch (InvocationTargetException e) {
            throw new IllegalStateException(e.getCause() + " " + e.getCause().getCause(), e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private interface Reflection {
        Object call() throws ReflectiveOperationException;
    }
}
