package io.ferrymq.jms.channel;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.LinkProvider;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** Finds the provider for a URL, so that the client needs no broker among its dependencies. */
public final class Links {
    private static final List<LinkProvider> PROVIDERS =
            ServiceLoader.load(LinkProvider.class, Links.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    private Links() {}

    /** Throws a {@link SettingException} for an unknown scheme, an unknown setting or a wrong value. */
    public static BrokerUrl check(BrokerUrl url) {
        List<Setting<?>> known = new ArrayList<>(ClientSettings.ALL);
        known.addAll(providerFor(url).settings());
        url.settings().check("the URL", known);
        providerFor(url).check(url);
        return url;
    }

    public static Link open(BrokerUrl url, Credentials credentials, CompletableFuture<Void> cancellation)
            throws BrokerException {
        return providerFor(url).open(url, credentials, cancellation);
    }

    private static LinkProvider providerFor(BrokerUrl url) {
        Set<String> schemes = new TreeSet<>();
        for (LinkProvider provider : PROVIDERS) {
            if (provider.schemes().contains(url.scheme())) {
                return provider;
            }
            schemes.addAll(provider.schemes());
        }
        String remedy = url.isEmbedded()
                ? "An embedded broker needs io.ferrymq:ferry-broker on the class path."
                : "Its scheme must be one of " + schemes + ".";
        throw new SettingException("url is " + Text.quote(url.toString()) + ". " + remedy);
    }
}
