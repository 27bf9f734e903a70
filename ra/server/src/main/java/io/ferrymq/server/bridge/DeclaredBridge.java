package io.ferrymq.server.bridge;

import static io.ferrymq.broker.embedded.BridgeProvider.PREFIX;

import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A bridge in the broker's file, with every line checked. */
record DeclaredBridge(BridgeConfig config, BridgeKind kind, Secrets secrets) {
    private static final Pattern LINE = Pattern.compile("(?is)" + Pattern.quote(PREFIX) + "([a-z0-9_-]{1,64})\\.(.+)");
    private static final String JNDI = "jndi.";

    /** Returns them by name. Throws a {@link SettingException} that names any line that is wrong. */
    static List<DeclaredBridge> allIn(Map<String, String> lines, List<BridgeKind> kinds) {
        List<DeclaredBridge> bridges = new ArrayList<>();
        byBridge(lines).forEach((name, own) -> {
            Secrets secrets = Secrets.in(own);
            bridges.add(secrets.keptOutOfMistakes(() -> read(name, own, kinds, secrets)));
        });
        Conflicts.check(bridges);
        return bridges;
    }

    /** Returns a text that is equal for two bridges that plainly lead to one broker. */
    String place() {
        return String.valueOf(config.settings().text(kind.key())).replaceFirst("(?s)\\?.*", "") + config.jndi();
    }

    private static Map<String, Map<String, String>> byBridge(Map<String, String> lines) {
        Map<String, Map<String, String>> bridges = new TreeMap<>();
        new TreeMap<>(lines).forEach((line, value) -> {
            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) {
                throw new SettingException(Text.quote(line) + " is no setting. A bridge's line is " + PREFIX
                        + "NAME.SETTING, where NAME has up to 64 of the letters a to z, digits, - and _.");
            }
            if (value.isBlank()) {
                return;
            }
            // JNDI's names differ by letter case, and Ferry's do not.
            String setting = parts.group(2);
            boolean ofJndi = setting.regionMatches(true, 0, JNDI, 0, JNDI.length());
            String key = ofJndi ? JNDI + setting.substring(JNDI.length()) : setting.toLowerCase(Locale.ROOT);
            Map<String, String> own =
                    bridges.computeIfAbsent(parts.group(1).toLowerCase(Locale.ROOT), unused -> new TreeMap<>());
            if (own.put(key, value.strip()) != null) {
                throw new SettingException(Text.quote(line) + " is there twice, in different letter cases.");
            }
        });
        return bridges;
    }

    private static DeclaredBridge read(
            String name, Map<String, String> lines, List<BridgeKind> kinds, Secrets secrets) {
        Settings settings = new Settings(lines);
        // First, since a mistyped key would otherwise be reported as missing.
        checkNames(name, lines.keySet(), kinds, "a bridge");
        BridgeKind kind = kindOf(name, settings, kinds);
        checkNames(
                name,
                lines.keySet(),
                List.of(kind),
                "a bridge with " + kind.key().name());
        for (Setting<?> setting : kind.settings()) {
            try {
                settings.get(setting);
            } catch (SettingException e) {
                throw new SettingException(PREFIX + name + "." + e.getMessage());
            }
        }
        Map<String, String> jndi = new TreeMap<>();
        lines.forEach((line, value) -> {
            if (line.startsWith(JNDI)) {
                jndi.put(line.substring(JNDI.length()), value);
            }
        });
        BridgeConfig config = new BridgeConfig(name, routesOf(name, lines), settings, jndi);
        kind.check(config);
        return new DeclaredBridge(config, kind, secrets);
    }

    private static void checkNames(String bridge, Collection<String> given, List<BridgeKind> kinds, String owner) {
        boolean takesJndi = kinds.stream().anyMatch(BridgeKind::takesJndi);
        List<String> known = Stream.concat(
                        kinds.stream().flatMap(kind -> kind.settings().stream()).map(Setting::name),
                        Stream.of(Route.Direction.values()).map(Route.Direction::word))
                .distinct()
                .toList();
        for (String setting : given) {
            if (known.stream().noneMatch(setting::equalsIgnoreCase) && !(takesJndi && setting.startsWith(JNDI))) {
                throw new SettingException(Text.quote(PREFIX + bridge + "." + setting) + " is no setting of " + owner
                        + ". Those are " + String.join(", ", known) + (takesJndi ? ", " + JNDI + "*." : "."));
            }
        }
    }

    private static BridgeKind kindOf(String bridge, Settings settings, List<BridgeKind> kinds) {
        List<BridgeKind> named =
                kinds.stream().filter(kind -> settings.text(kind.key()) != null).toList();
        if (named.size() != 1) {
            String keys = kinds.stream()
                    .map(kind -> PREFIX + bridge + "." + kind.key().name())
                    .collect(Collectors.joining(" or "));
            throw new SettingException(PREFIX + bridge
                    + (named.isEmpty() ? " has no far end. Set " + keys : " has two far ends. Set only " + keys) + ".");
        }
        return named.get(0);
    }

    private static List<Route> routesOf(String bridge, Map<String, String> lines) {
        List<Route> routes = Stream.of(Route.Direction.values())
                .flatMap(direction ->
                        new RouteLine(bridge, direction).parse(lines.getOrDefault(direction.word(), "")).stream())
                .toList();
        if (routes.isEmpty()) {
            throw new SettingException(PREFIX + bridge + " forwards nothing. Set " + PREFIX + bridge + ".push or "
                    + PREFIX + bridge + ".pull, to a list such as queue:orders, topic:prices.");
        }
        return routes;
    }
}
