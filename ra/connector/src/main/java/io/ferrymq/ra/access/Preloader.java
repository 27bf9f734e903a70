package io.ferrymq.ra.access;

import io.ferrymq.protocol.link.BrokerUrl;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Liberty deletes an adapter's unpacked jars before it stops the adapter. A class that stopping needs could then not be
 * loaded, and the broker would run on and keep its lock. So on Liberty, every class that may be needed is loaded at the
 * start. Owned by the starting thread.
 */
public final class Preloader {
    private static final String SET_BY_LIBERTY = "wlp.install.dir";
    private static final List<String> ROOTS =
            List.of("io.ferrymq.ra.FerryResourceAdapter", "io.ferrymq.ra.outbound.FerryManagedConnectionFactory");
    private static final String LISTENER_PACKAGE = "io.ferrymq.server.";

    /** Finds names in a class file's constant pool, and in a list of service providers. */
    private static final Pattern CLASS_NAME = Pattern.compile("io[./]ferrymq[./][\\w./$]+");

    private final ClassLoader loader = Preloader.class.getClassLoader();
    private final Set<String> seen = new HashSet<>();
    private final Deque<String> toLoad = new ArrayDeque<>();
    private final boolean withListener;

    private Preloader(boolean withListener) {
        this.withListener = withListener;
    }

    /** Loads, without initialising them, Ferry's classes that the adapter and its factories can lead to. */
    public static void loadIfNeeded(BrokerUrl url) {
        if (System.getProperty(SET_BY_LIBERTY) == null) {
            return;
        }
        Preloader preloader = new Preloader(AdapterSettings.mayOpenAPort(url.settings()));
        ROOTS.forEach(preloader::note);
        while (!preloader.toLoad.isEmpty()) {
            preloader.load(preloader.toLoad.remove());
        }
    }

    private void note(String name) {
        if ((withListener || !name.startsWith(LISTENER_PACKAGE)) && seen.add(name)) {
            toLoad.add(name);
        }
    }

    private void load(String name) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            noteNamesIn(name.replace('.', '/') + ".class");
            if (type.isInterface()) {
                noteNamesIn("META-INF/services/" + name);
            }
        } catch (ClassNotFoundException | LinkageError e) {
            // Text that only looks like a class, or a part of Netty that needs a library which Ferry does not use.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void noteNamesIn(String resource) throws IOException {
        for (URL copy : Collections.list(loader.getResources(resource))) {
            try (InputStream in = copy.openStream()) {
                CLASS_NAME
                        .matcher(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1))
                        .results()
                        .forEach(found -> note(found.group().replace('/', '.')));
            }
        }
    }
}
