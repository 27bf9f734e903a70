package io.ferrymq.server.bridge.foreign;

import static io.ferrymq.jms.channel.ClientSettings.PASSWORD;
import static io.ferrymq.jms.channel.ClientSettings.TRUSTED_PACKAGES;
import static io.ferrymq.jms.channel.ClientSettings.USER;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.server.bridge.BridgeConfig;
import io.ferrymq.server.bridge.BridgeKind;
import io.ferrymq.server.bridge.FarEnd;
import io.ferrymq.server.bridge.LocalBroker;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import javax.naming.Context;

/** The bridges that name a {@code connectionFactory}. */
public final class ForeignBridgeKind implements BridgeKind {
    static final Setting<String> CONNECTION_FACTORY = Setting.text("connectionFactory");
    static final Setting<String> CLASS_PATH = Setting.text("classPath");
    static final Setting<String> DEAD_LETTER_QUEUE = Setting.text("deadLetterQueue");
    static final Setting<Boolean> EXACTLY_ONCE =
            Setting.choice("guarantee", true, Map.of("exactly-once", true, "at-least-once", false));
    static final Setting<Boolean> DESERIALIZES =
            Setting.choice("objectMessages", false, Map.of("dead-letter", false, "deserialize", true));

    @Override
    public Setting<?> key() {
        return CONNECTION_FACTORY;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                CONNECTION_FACTORY,
                CLASS_PATH,
                USER,
                PASSWORD,
                EXACTLY_ONCE,
                DESERIALIZES,
                TRUSTED_PACKAGES,
                DEAD_LETTER_QUEUE);
    }

    @Override
    public boolean takesJndi() {
        return true;
    }

    @Override
    public boolean recognizesFarEnd() {
        return false;
    }

    @Override
    public void check(BridgeConfig bridge) {
        Settings settings = bridge.settings();
        if (!bridge.jndi().containsKey(Context.INITIAL_CONTEXT_FACTORY)) {
            throw bridge.mistake(
                    "jndi." + Context.INITIAL_CONTEXT_FACTORY,
                    "is missing. Set it to the class of the other provider's InitialContextFactory.");
        }
        if (settings.text(PASSWORD) != null && settings.text(USER) == null) {
            throw bridge.mistake(USER.name(), "is missing, though there is a password.");
        }
        if (settings.text(TRUSTED_PACKAGES) != null && !settings.get(DESERIALIZES)) {
            throw bridge.mistake(TRUSTED_PACKAGES.name(), "has no effect without objectMessages = deserialize.");
        }
        Address deadLetters = Address.queue(settings.get(DEAD_LETTER_QUEUE));
        if (bridge.routes().stream()
                .anyMatch(route -> !route.isPush() && route.source().equals(deadLetters))) {
            throw bridge.mistake(DEAD_LETTER_QUEUE.name(), "is a queue that the bridge pulls. Name another.");
        }
        ClientJars.in(bridge);
    }

    @Override
    public FarEnd open(BridgeConfig bridge, LocalBroker local) {
        XaSupport xa = bridge.settings().get(EXACTLY_ONCE) ? xaSupport(bridge) : null;
        return new Provider(bridge, local.broker(), xa);
    }

    private static XaSupport xaSupport(BridgeConfig bridge) {
        return ServiceLoader.load(XaSupport.class, XaSupport.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> bridge.mistake(
                        EXACTLY_ONCE.name(),
                        "is exactly-once unless it is set, which needs the transaction manager that only ferry.jar has."
                                + " Run this bridge in ferry.jar serve, or set it to at-least-once."));
    }
}
