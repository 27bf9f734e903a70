package io.ferrymq.ra.access;

import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Tells the application client container from a server, by the name that the platform defines for the purpose. */
final class ApplicationClient {
    private ApplicationClient() {}

    static boolean isRunning() {
        try {
            return Boolean.TRUE.equals(InitialContext.doLookup("java:comp/InAppClientContainer"));
        } catch (NamingException | RuntimeException e) {
            // A server starts an adapter outside any component, and each refuses the lookup in its own way.
            return false;
        }
    }
}
