package io.ferrymq.ra.inbound;

import io.ferrymq.jms.destination.FerryDestination;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import jakarta.jms.Destination;
import javax.naming.InitialContext;
import javax.naming.InvalidNameException;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.NoInitialContextException;
import org.jspecify.annotations.Nullable;

/** Reads the bean's JNDI environment, which is there only on the thread that activates the bean. */
final class Lookups {
    private static final String TOMEE_RESOURCES = "openejb:Resource/";

    private Lookups() {}

    /** Returns null if nothing has this name. */
    static @Nullable Object find(Setting<String> setting, String name) {
        Object found = lookUp(setting, name);
        return found == null && System.getProperty("openejb.home") != null ? inTomee(setting, name) : found;
    }

    /**
     * TomEE activates a bean outside its environment, and keeps every resource under a prefix. For a destination that
     * nobody has defined it makes one up, of its own provider and with the same name, which tells Ferry nothing.
     */
    private static @Nullable Object inTomee(Setting<String> setting, String name) {
        String id = name.replaceFirst("^java:(comp/env)?/?", "");
        Object found = id.contains(":") ? null : lookUp(setting, TOMEE_RESOURCES + id);
        boolean madeUp = found instanceof Destination
                && !(found instanceof FerryDestination)
                && found.toString().endsWith("://" + id);
        return madeUp ? null : found;
    }

    private static @Nullable Object lookUp(Setting<String> setting, String name) {
        try {
            return InitialContext.doLookup(name);
        } catch (NamingException e) {
            if (meansUnbound(e)) {
                return null;
            }
            throw new SettingException(setting.name() + " is " + Text.quote(name) + ", and looking it up failed: " + e);
        }
    }

    /** Returns a name that the server gives the bean, or null if it gives none. */
    static @Nullable String serverName(String lookup) {
        try {
            return InitialContext.doLookup(lookup) instanceof String name ? name : null;
        } catch (NamingException e) {
            return null;
        }
    }

    private static boolean meansUnbound(@Nullable Throwable failure) {
        return failure instanceof NameNotFoundException
                || failure instanceof InvalidNameException
                || failure instanceof NoInitialContextException
                || (failure != null && meansUnbound(failure.getCause()));
    }
}
