package io.ferrymq.ra.access;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells from its system properties whether a server is one of several. Liberty and TomEE have no such notion. */
final class Clusters {
    /** In Payara and GlassFish, any other instance is one of those that this server manages. */
    private static final String DOMAIN_SERVER = "server";

    private static final Pattern WILDFLY_CONFIGURATION =
            Pattern.compile("(?:^| )(?:-c|--[\\w-]*server-config)[ =](\\S+)");

    /** WildFly's clustering configurations: standalone-ha.xml and its kin, or their aliases. */
    private static final Pattern HA_NAME = Pattern.compile(".*-ha\\.xml|(f|mp)?ha");

    private static final String CLUSTERING_SUBSYSTEM = "urn:jboss:domain:jgroups";

    private Clusters() {}

    static boolean hasAsMember(Properties system) {
        return !system.getProperty("com.sun.aas.instanceName", DOMAIN_SERVER).equals(DOMAIN_SERVER)
                || system.containsKey("jboss.domain.base.dir")
                || (system.containsKey("jboss.server.data.dir") && isClusteredWildFly(system));
    }

    private static boolean isClusteredWildFly(Properties system) {
        Matcher option = WILDFLY_CONFIGURATION.matcher(system.getProperty("sun.java.command", ""));
        String name =
                option.find() ? option.group(1) : system.getProperty("jboss.server.default.config", "standalone.xml");
        Path file = Path.of(system.getProperty("jboss.server.config.dir", "")).resolve(name);
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1).contains(CLUSTERING_SUBSYSTEM);
        } catch (IOException notAFile) {
            return HA_NAME.matcher(name).matches();
        }
    }
}
