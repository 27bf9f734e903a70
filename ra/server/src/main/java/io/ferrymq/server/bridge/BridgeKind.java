package io.ferrymq.server.bridge;

import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import java.util.List;

/** A way to reach a far end: Ferry's own protocol, or another provider's client. */
public interface BridgeKind {
    /** Returns the setting that makes a bridge one of this kind. */
    Setting<?> key();

    /** Returns all of its settings, the key among them, but not {@code push} and {@code pull}. */
    List<Setting<?>> settings();

    /** Tells whether it takes lines that begin with {@code jndi.}. */
    default boolean takesJndi() {
        return false;
    }

    /** Tells whether its far end says who it is. If not, a bridge knows only what it has brought from there itself. */
    default boolean recognizesFarEnd() {
        return true;
    }

    /** Throws a {@link BridgeConfig#mistake} for what could never work. It starts nothing, and uses no network. */
    void check(BridgeConfig bridge);

    /**
     * Makes what the bridge's routes share, as the broker starts. It uses no network, and a {@link SettingException}
     * stops the start.
     */
    FarEnd open(BridgeConfig bridge, LocalBroker local);
}
