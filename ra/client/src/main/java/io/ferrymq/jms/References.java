package io.ferrymq.jms;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.jms.channel.ClientSettings;
import java.util.Hashtable;
import javax.naming.Context;
import javax.naming.Name;
import javax.naming.RefAddr;
import javax.naming.Reference;
import javax.naming.StringRefAddr;
import javax.naming.spi.ObjectFactory;
import org.jspecify.annotations.Nullable;

/** Lets a naming service store a {@link FerryConnectionFactory}, and make it again. */
public final class References implements ObjectFactory {
    private static final String URL = "url";
    private static final String CLIENT_ID = ClientSettings.CLIENT_ID.name();

    static Reference to(String url, @Nullable String clientId) {
        Reference reference = new Reference(FerryConnectionFactory.class.getName(), References.class.getName(), null);
        reference.add(new StringRefAddr(URL, url));
        reference.add(new StringRefAddr(CLIENT_ID, clientId));
        return reference;
    }

    @Override
    public @Nullable Object getObjectInstance(
            @Nullable Object object,
            @Nullable Name name,
            @Nullable Context context,
            @Nullable Hashtable<?, ?> environment) {
        if (!(object instanceof Reference reference)
                || !reference.getClassName().equals(FerryConnectionFactory.class.getName())) {
            return null;
        }
        FerryConnectionFactory factory = new FerryConnectionFactory(requireNonNullElse(text(reference, URL), ""));
        factory.setClientID(text(reference, CLIENT_ID));
        return factory;
    }

    private static @Nullable String text(Reference reference, String type) {
        RefAddr address = reference.get(type);
        return address == null ? null : (String) address.getContent();
    }
}
