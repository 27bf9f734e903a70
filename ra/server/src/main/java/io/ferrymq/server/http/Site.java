package io.ferrymq.server.http;

import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.protocol.wire.HostAndPort;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.NetUtil;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Keeps other sites' pages from using the port through an operator's browser. Such a page gives itself away by its
 * {@code Origin}, or, if it has pointed its own name at this machine, by its {@code Host}. Thread-safe.
 */
final class Site {
    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final boolean secure;
    private final RationedLog log = new RationedLog(Site.class);

    Site(String ownName, Collection<String> otherNames, boolean secure) {
        this.secure = secure;
        names.addAll(List.of("localhost", ownName));
        names.addAll(otherNames);
    }

    /** A browser says this too, which still holds where an extension or a proxy has removed the {@code Origin}. */
    static void checkMayChange(HttpHeaders headers) {
        String site = headers.get("Sec-Fetch-Site", "");
        if (site.equals("cross-site") || site.equals("same-site")) {
            throw new Refusal(HttpResponseStatus.FORBIDDEN, "A page of another site may not post to Ferry.");
        }
    }

    void check(HttpHeaders headers) {
        List<String> hosts = headers.getAll(HttpHeaderNames.HOST);
        if (hosts.size() != 1) {
            throw Refusal.badRequest("A request needs one Host header.");
        }
        String host = hosts.get(0);
        checkName(nameIn(host));
        for (String origin : headers.getAll(HttpHeaderNames.ORIGIN)) {
            if (!isOwn(origin, host)) {
                throw new Refusal(
                        HttpResponseStatus.FORBIDDEN,
                        "A page from " + Text.quote(origin) + " may not use " + Text.quote(host)
                                + ". A proxy must pass the Host header on unchanged.");
            }
        }
    }

    boolean isOwn(String origin, String host) {
        // A plain port may be behind a proxy that has TLS.
        return origin.equalsIgnoreCase("https://" + host) || (!secure && origin.equalsIgnoreCase("http://" + host));
    }

    private void checkName(String name) {
        if (names.contains(name) || NetUtil.isValidIpV4Address(name) || NetUtil.isValidIpV6Address(name)) {
            return;
        }
        String why = "Ferry's HTTP port does not answer to the name " + Text.quote(name)
                + ". If that is this broker's name, add it to the setting httpHosts.";
        // A scraper shows only the status, so the log must say it too.
        log.log(Level.WARNING, () -> why);
        throw new Refusal(HttpResponseStatus.MISDIRECTED_REQUEST, why);
    }

    private static String nameIn(String host) {
        try {
            return HostAndPort.parse(host).host();
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest("The Host " + Text.quote(host) + " is not a name or an address, with a port.");
        }
    }
}
