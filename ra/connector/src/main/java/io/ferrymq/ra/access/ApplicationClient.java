package io.ferrymq.ra.access;

import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Tells the application client container from a server, by the name that the platform defines for the purpose. */
public final class ApplicationClient {
    /** WildFly starts an adapter on a thread that has no such name, so there only its main module tells. */
    private static final String WILDFLY_MODULE = " org.jboss.as.appclient ";

    private ApplicationClient() {}

    public static boolean isRunning() {
        if (System.getProperty("sun.java.command", "").contains(WILDFLY_MODULE)) {
            return true;
        }
        try {
            return Boolean.TRUE.equals(InitialContext.doLookup("java:comp/InAppClientContainer"));
        } catch (NamingException | RuntimeException e) {
            // A server starts an adapter outside any component, and each refuses the lookup in its own way.
            return false;
        }
    }
}
