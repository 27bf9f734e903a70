package io.ferrymq.broker.policy;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.admin.PolicyLine;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The policies of one reading of the broker's file. Immutable. */
public final class Policies {
    public static final Policies NONE = new Policies(List.of());

    /** Each new queue and subscription is held against all that have wildcards. */
    private static final int MOST_LINES = 10_000;

    /** The weakest first. */
    private final List<Rule> rules;

    private final List<Rule> withWildcards = new ArrayList<>();

    /** The others, each of which beats every wildcard. There may be some for each of thousands of queues. */
    private final Map<String, List<Rule>> byName = new HashMap<>();

    private boolean limitsAnything;
    private boolean closesAnything;

    private Policies(List<Rule> rules) {
        this.rules = rules;
        for (Rule rule : rules) {
            String pattern = rule.line().pattern();
            (NamePattern.hasWildcards(pattern)
                            ? withWildcards
                            : byName.computeIfAbsent(pattern, unused -> new ArrayList<>(1)))
                    .add(rule);
            limitsAnything |= rule.alone().hasLimit();
            closesAnything |= !rule.alone().autoCreate();
        }
    }

    /** Tells a policy's name from those of the other settings, which have no dots. */
    public static boolean isLine(String name) {
        return name.indexOf('.') >= 0;
    }

    /** Takes the policies from all of a file's settings. Throws a {@link SettingException} that names any mistake. */
    public static Policies in(Map<String, String> settings) {
        Map<String, Rule> byLine = new HashMap<>();
        for (Map.Entry<String, String> setting : new TreeMap<>(settings).entrySet()) {
            if (isLine(setting.getKey())) {
                Rule rule = Rule.parse(setting.getKey(), setting.getValue());
                if (!setting.getValue().isBlank() && byLine.put(rule.line().name(), rule) != null) {
                    throw Rule.mistake(rule.line().name(), "is there twice, in different letter cases.");
                }
            }
        }
        if (byLine.size() > MOST_LINES) {
            throw new SettingException("there are " + byLine.size() + " lines of policies, and " + MOST_LINES
                    + " are allowed. Use patterns in place of names.");
        }
        return byLine.isEmpty()
                ? NONE
                : new Policies(
                        byLine.values().stream().sorted(Rule.WEAKEST_FIRST).toList());
    }

    /** Returns false if no policy can refuse a send. */
    public boolean restrictSends() {
        return limitsAnything || closesAnything;
    }

    public boolean forbidAnyCreation() {
        return closesAnything;
    }

    /** Lists the queues' lines and then the topics', each with the weakest first. */
    public List<PolicyLine> lines() {
        return rules.stream()
                .map(Rule::line)
                .sorted(Comparator.comparing(PolicyLine::kind))
                .toList();
    }

    /** Returns the line that wins for each setting that has one. A topic may be a subscription's pattern. */
    public List<PolicyLine> linesFor(Address destination) {
        if (destination.isTemporary()) {
            return List.of();
        }
        NamePattern name = NamePattern.of(destination.name());
        boolean ofDeadLetters = !destination.isTopic() && Names.isOfDeadLetterQueue(destination.name());
        Map<String, PolicyLine> winners = new TreeMap<>();
        Stream.concat(withWildcards.stream(), byName.getOrDefault(destination.name(), List.of()).stream())
                .filter(rule -> rule.holdsFor(destination.isTopic(), name, ofDeadLetters))
                .forEach(rule -> winners.put(rule.line().setting(), rule.line()));
        return List.copyOf(winners.values());
    }

    public Policy of(Address destination) {
        List<PolicyLine> lines = rules.isEmpty() ? List.of() : linesFor(destination);
        return lines.isEmpty()
                ? Policy.DEFAULT
                : PolicySettings.policyOf(
                        new Settings(lines.stream().collect(Collectors.toMap(PolicyLine::setting, PolicyLine::value))));
    }
}
