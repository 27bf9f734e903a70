package io.ferrymq.cli;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.cli.terminal.Terminal;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.jms.channel.Links;
import io.ferrymq.jms.tcp.TcpSettings;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.support.Text;
import java.io.File;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which running broker a command talks to, and as whom. Filled in by the parser. */
@SuppressWarnings("NullAway.Init")
final class Connector {
    private static final String URL_VARIABLE = "FERRY_URL";
    private static final String USER_VARIABLE = "FERRY_USER";
    private static final String DEFAULT_URL = "ferry://127.0.0.1:7262";

    /** Long enough for a broker that the same script has just started, and short enough for a person to wait. */
    private static final String CONNECT_MILLIS = "3000";

    /** Outlasts an election. */
    private static final String CLUSTER_CONNECT_MILLIS = "10000";

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The broker. Default: " + URL_VARIABLE + ", or else " + DEFAULT_URL)
    private @Nullable String url;

    @Option(names = "--user", paramLabel = "NAME", description = "Who logs in. Default: " + USER_VARIABLE)
    private @Nullable String user;

    @Mixin
    private Password password;

    private String loggedInAs = "";

    Channel open(Terminal terminal) throws BrokerException, IOException {
        BrokerUrl broker = url(terminal);
        Credentials credentials = credentials(terminal, ClientSettings.credentialsIn(broker));
        loggedInAs = credentials.user();
        try {
            return Channel.open(broker, credentials);
        } catch (BrokerException e) {
            if (e.reason() == BrokerException.Reason.NOT_ALLOWED
                    && credentials.user().isEmpty()) {
                throw CommandFailure.ofClient(e).noting("Log in with --user.");
            }
            if (e.reason() == BrokerException.Reason.UNAVAILABLE && !broker.isEmbedded()) {
                throw CommandFailure.ofClient(e)
                        .noting(
                                hasSeveralAddresses(broker)
                                        ? "Check --url, and that a majority of the nodes runs. Their logs and /health say more."
                                        : "Check --url, and that the broker runs. For a cluster, name every node. A broker in an application server needs the"
                                                + " adapter's listen property.");
            }
            throw e;
        }
    }

    /** Returns the user of the connection that was opened, or nothing if it named none. */
    String loggedInAs() {
        return loggedInAs;
    }

    BrokerUrl url(Terminal terminal) {
        String text = url != null ? url : requireNonNullElse(terminal.variable(URL_VARIABLE), DEFAULT_URL);
        BrokerUrl broker = Links.check(BrokerUrl.parse(text));
        if (broker.isEmbedded()) {
            // A client would make it, and a slip of the finger would then look like an empty broker.
            if (!new File(broker.location()).isDirectory()) {
                throw CommandFailure.mistake("There is no directory " + broker.location() + ".");
            }
            return broker;
        }
        return broker.settings().text(TcpSettings.CONNECT_TIMEOUT) == null
                ? broker.with(
                        TcpSettings.CONNECT_TIMEOUT,
                        hasSeveralAddresses(broker) ? CLUSTER_CONNECT_MILLIS : CONNECT_MILLIS)
                : broker;
    }

    private Credentials credentials(Terminal terminal, Credentials inUrl) throws IOException {
        String name = user != null ? user : inUrl.user().isEmpty() ? terminal.variable(USER_VARIABLE) : inUrl.user();
        if (name == null || name.isEmpty()) {
            if (password.isInFile()) {
                throw CommandFailure.mistake("--passwordFile needs a user. Name one with --user.");
            }
            return Credentials.NONE;
        }
        boolean urlHasIt = name.equals(inUrl.user()) && !inUrl.password().isEmpty() && !password.isInFile();
        String secret = urlHasIt ? inUrl.password() : password.find(terminal, name);
        if (secret == null) {
            throw CommandFailure.mistake("There is no terminal to ask for the password of " + Text.quote(name)
                    + ". Set " + Password.VARIABLE + ", or give --passwordFile.");
        }
        return new Credentials(name, secret);
    }

    private static boolean hasSeveralAddresses(BrokerUrl broker) {
        return broker.location().contains(",");
    }
}
