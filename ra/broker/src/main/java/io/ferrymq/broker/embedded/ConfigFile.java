package io.ferrymq.broker.embedded;

import io.ferrymq.broker.policy.Policies;
import io.ferrymq.broker.policy.PolicySource;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.PropertiesFile;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A broker's properties file, which has settings, policies and bridges. Each reading checks all of it. */
public record ConfigFile(Path path) implements PolicySource {
    /**
     * Returns its settings, and its own path as {@code config}, where the broker finds the policies.
     *
     * @param known the settings that it may have
     */
    public Settings settings(Collection<Setting<?>> known) {
        Map<String, String> lines = withoutBridges();
        policiesIn(lines);
        return settingsIn(lines, known)
                .with(BrokerUrl.CONFIG, path.toAbsolutePath().toString());
    }

    @Override
    public Policies read() {
        Map<String, String> lines = withoutBridges();
        // A policy that is mistyped can look like a setting.
        settingsIn(lines, standaloneSettings());
        return policiesIn(lines);
    }

    /** Returns the lines of its bridges, for a {@link BridgeProvider} to start. */
    Map<String, String> bridges() {
        return bridgesIn(PropertiesFile.read(path, ConfigFile::isOfBridge));
    }

    /** Returns what the file of a broker without an adapter or URL may have. */
    public static List<Setting<?>> standaloneSettings() {
        List<Setting<?>> known = new ArrayList<>(EmbeddedBroker.SETTINGS);
        known.add(BrokerUrl.DATA_DIRECTORY);
        return known;
    }

    private Map<String, String> withoutBridges() {
        Map<String, String> lines = new HashMap<>(PropertiesFile.read(path, ConfigFile::isOfBridge));
        Map<String, String> bridges = bridgesIn(lines);
        if (!bridges.isEmpty()) {
            try {
                BridgeProvider.find().check(bridges);
            } catch (SettingException e) {
                throw located(e);
            }
        }
        lines.keySet().removeAll(bridges.keySet());
        return lines;
    }

    private static Map<String, String> bridgesIn(Map<String, String> lines) {
        Map<String, String> bridges = new HashMap<>(lines);
        bridges.keySet().removeIf(name -> !isOfBridge(name));
        return bridges;
    }

    private static boolean isOfBridge(String name) {
        return name.regionMatches(true, 0, BridgeProvider.PREFIX, 0, BridgeProvider.PREFIX.length());
    }

    private Settings settingsIn(Map<String, String> lines, Collection<Setting<?>> known) {
        Map<String, String> settings = new HashMap<>(lines);
        settings.keySet().removeIf(Policies::isLine);
        return new Settings(settings).check(path.toString(), known);
    }

    private Policies policiesIn(Map<String, String> lines) {
        try {
            return Policies.in(lines);
        } catch (SettingException e) {
            throw located(e);
        }
    }

    private SettingException located(SettingException mistake) {
        return new SettingException("In " + path + ", " + mistake.getMessage());
    }
}
