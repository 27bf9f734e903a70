package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import javax.naming.InitialContext;
import javax.naming.InvalidNameException;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.NoInitialContextException;
import org.jspecify.annotations.Nullable;

/** Reads the bean's JNDI environment, which is there only on the thread that activates the bean. */
final class Lookups {
    private Lookups() {}

    /** Returns null if nothing has this name. */
    static @Nullable Object find(Setting<String> setting, String name) {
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
