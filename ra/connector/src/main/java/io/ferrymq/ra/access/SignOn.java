package io.ferrymq.ra.access;

import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;

/** A broker and one of its users, which together decide what prepared branches a connection sees. */
public record SignOn(String broker, Credentials credentials) {
    public static SignOn of(BrokerUrl url) {
        return new SignOn(url.toString(), ClientSettings.credentialsIn(url));
    }
}
