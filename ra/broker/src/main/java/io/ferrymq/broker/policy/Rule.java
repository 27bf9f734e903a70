package io.ferrymq.broker.policy;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.admin.PolicyLine;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * One line, checked.
 *
 * @param alone the policy that it would make if there were no other
 */
record Rule(PolicyLine line, NamePattern pattern, Policy alone) {
    private static final String QUEUE = "queue";
    private static final String TOPIC = "topic";

    /** Of two rules for one setting, the later in this order wins. */
    static final Comparator<Rule> WEAKEST_FIRST = Comparator.comparingInt(Rule::plainWords)
            .thenComparingInt(rule -> -rule.count(NamePattern.ANY_WORDS))
            .thenComparingInt(rule -> rule.count(NamePattern.ONE_WORD))
            .thenComparing(rule -> rule.line.name());

    /** Throws a {@link SettingException} that names the line. */
    static Rule parse(String name, String value) {
        int afterKind = name.indexOf('.');
        int beforeSetting = name.lastIndexOf('.');
        String kind = name.substring(0, Math.max(afterKind, 0)).toLowerCase(Locale.ROOT);
        if (!(kind.equals(QUEUE) || kind.equals(TOPIC)) || beforeSetting <= afterKind + 1) {
            throw mistake(
                    name,
                    "is no setting. A policy is " + QUEUE + ".PATTERN.SETTING or " + TOPIC
                            + ".PATTERN.SETTING, with a backslash before any space, colon or equals sign in the pattern.");
        }
        Setting<?> setting = settingNamed(name, name.substring(beforeSetting + 1));
        new Setting<>(Text.quote(name), setting.byDefault(), setting.allowed(), setting.parser()::apply).read(value);
        String pattern = name.substring(afterKind + 1, beforeSetting);
        Rule rule = new Rule(
                new PolicyLine(kind, pattern, setting.name(), value.strip()),
                NamePattern.of(pattern),
                PolicySettings.policyOf(Settings.NONE.with(setting, value)));
        rule.checkPattern();
        rule.checkKeepsDeadLetters();
        return rule;
    }

    /** A wide pattern is meant for live traffic, so it never reaches the dead letters. */
    boolean holdsFor(boolean topic, NamePattern name, boolean ofDeadLetters) {
        return topic == line.kind().equals(TOPIC) && ofDeadLetters == isForDeadLetters() && pattern.covers(name);
    }

    private boolean isForDeadLetters() {
        return line.kind().equals(QUEUE) && Names.isOfDeadLetterQueue(line.pattern());
    }

    private static Setting<?> settingNamed(String lineName, String word) {
        return PolicySettings.ALL.stream()
                .filter(setting -> setting.name().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> mistake(
                        lineName,
                        "does not end with a policy's setting. Those are "
                                + PolicySettings.ALL.stream().map(Setting::name).collect(Collectors.joining(", "))
                                + "; and a space in a pattern needs a backslash before it."));
    }

    /** Other brokers' wildcards would be taken as plain letters here, and the line would never hold. */
    private void checkPattern() {
        for (String word : pattern.words()) {
            if (word.equals(">") || (word.length() > 1 && (word.contains("*") || word.contains("#")))) {
                throw mistake(
                        line.name(),
                        "has " + Text.quote(word) + " in its pattern. A wildcard is a whole word between"
                                + " dots: * for one word, or # for any number.");
            }
        }
        if (!Names.isSound(line.pattern())) {
            throw mistake(line.name(), "has a pattern that cannot be a destination's name.");
        }
    }

    private void checkKeepsDeadLetters() {
        if (isForDeadLetters()
                && (alone.whenFull() == Policy.WhenFull.DEAD_LETTER_OLDEST
                        || alone.retries().maxAttempts() != RetryPolicy.UNLIMITED
                        || alone.keepsExpired())) {
            throw mistake(line.name(), "cannot hold: dead letters never expire, and are never dead-lettered again.");
        }
    }

    private int plainWords() {
        return pattern.words().size() - count(NamePattern.ONE_WORD) - count(NamePattern.ANY_WORDS);
    }

    private int count(String wildcard) {
        return Collections.frequency(pattern.words(), wildcard);
    }

    static SettingException mistake(String name, String finding) {
        return new SettingException(Text.quote(name) + " " + finding);
    }
}
