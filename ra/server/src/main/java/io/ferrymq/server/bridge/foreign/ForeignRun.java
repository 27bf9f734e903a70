package io.ferrymq.server.bridge.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.server.bridge.Route;
import io.ferrymq.server.bridge.Run;
import io.ferrymq.server.bridge.RunReport;
import jakarta.jms.Connection;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.UUID;
import javax.naming.Context;

/** One connection of a route to the other provider. The route's thread owns it, but for its {@link Lifeline}. */
final class ForeignRun implements Run {
    final Provider provider;
    final Route route;
    final Link local;
    final RunReport report;
    final Lifeline lifeline = new Lifeline();

    ForeignRun(Provider provider, Route route, Link local, RunReport report) {
        this.provider = provider;
        this.route = route;
        this.local = local;
        this.report = report;
    }

    @Override
    public void forward() throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(provider.loader());
        lifeline.begin();
        try {
            if (!lifeline.hasEnded()) {
                connectAndForward();
            }
        } catch (Exception e) {
            if (!lifeline.hasEnded()) {
                throw e;
            }
        } catch (NoClassDefFoundError e) {
            throw new IOException(provider.lineOf(ForeignBridgeKind.CLASS_PATH) + " lacks a jar.", e);
        } finally {
            lifeline.finish();
            thread.setContextClassLoader(own);
        }
        JMSException loss = lifeline.loss();
        if (loss != null) {
            throw new IOException("The connection to the other provider failed.", loss);
        }
    }

    @Override
    public void stop() {
        lifeline.end(null);
    }

    /** Returns a short text that no other route has, of any broker, nor this one with another detail. */
    String digest(String detail) throws BrokerException {
        byte[] whole = (provider.broker().site() + " " + route.id() + detail).getBytes(UTF_8);
        return Long.toHexString(UUID.nameUUIDFromBytes(whole).getMostSignificantBits());
    }

    private void connectAndForward() throws Exception {
        Context context = provider.openContext();
        try {
            Connection connection = provider.connect(context);
            lifeline.hold(connection);
            identify(connection);
            connection.setExceptionListener(lifeline::end);
            Session session = provider.openSession(connection);
            try (Handover handover = provider.handover(route, local, session)) {
                handover.recover();
                FarDestinations destinations = new FarDestinations(context, session);
                Trails trails = new Trails(route, provider.broker().site());
                if (route.isPush()) {
                    new Push(this, session, destinations, handover, trails).forward();
                } else {
                    new Pull(this, session, destinations, handover, trails).forward(connection);
                }
            }
        } finally {
            Lifeline.closeQuietly(context::close);
        }
    }

    /**
     * A provider gives a client ID to one connection at a time. So a run waits until the provider has ended the one
     * before, whose messages it would otherwise overtake.
     */
    private void identify(Connection connection) throws JMSException, IOException, BrokerException {
        if (connection.getClientID() != null) {
            return;
        }
        try {
            connection.setClientID("ferry-" + route.bridge() + "-" + digest(""));
        } catch (InvalidClientIDException e) {
            throw new IOException("The other provider has yet to end this route's last connection.", e);
        }
    }
}
