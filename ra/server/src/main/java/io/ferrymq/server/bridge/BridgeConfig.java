package io.ferrymq.server.bridge;

import static io.ferrymq.broker.embedded.BridgeProvider.PREFIX;

import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import java.util.List;
import java.util.Map;

/**
 * One bridge's lines in the broker's file, without the {@code bridge.NAME.} that they begin with.
 *
 * @param settings those that its {@link BridgeKind} declares, whose values have been checked
 * @param jndi its {@code jndi.*} lines, without that prefix and in their own letter case
 */
public record BridgeConfig(String name, List<Route> routes, Settings settings, Map<String, String> jndi) {
    /** Names a line that is wrong. The complaint follows the line's name, as in "is missing. Write ...". */
    public SettingException mistake(String setting, String complaint) {
        return new SettingException(PREFIX + name + "." + setting + " " + complaint);
    }

    /** Leaves the settings out, since they hold secrets. */
    @Override
    public String toString() {
        return PREFIX + name;
    }
}
