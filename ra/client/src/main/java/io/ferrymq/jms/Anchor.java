package io.ferrymq.jms;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.support.DaemonThreads;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a factory's embedded broker running between connections, and lets it stop cleanly when the JVM exits. The
 * monitor guards it.
 */
final class Anchor {
    private @Nullable Channel channel;
    private @Nullable Thread exitHook;

    synchronized void hold(BrokerUrl url, Credentials credentials) throws BrokerException {
        if (channel != null || !url.isEmbedded()) {
            return;
        }
        channel = Channel.open(url, credentials);
        // A broker that has failed can start afresh once everybody has let go of it.
        channel.link().onFailure(failure -> release());
        Thread hook = new DaemonThreads("ferry-exit").newThread(this::release);
        exitHook = hook;
        unlessExiting(() -> Runtime.getRuntime().addShutdownHook(hook));
    }

    void release() {
        Channel held;
        synchronized (this) {
            held = channel;
            channel = null;
            Thread hook = exitHook;
            exitHook = null;
            if (hook != null) {
                unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(hook));
            }
        }
        if (held != null) {
            held.close();
        }
    }

    private static void unlessExiting(Runnable changeOfHooks) {
        try {
            changeOfHooks.run();
        } catch (IllegalStateException exiting) {
            // The hooks are running already, and that is the only way to find out.
        }
    }
}
