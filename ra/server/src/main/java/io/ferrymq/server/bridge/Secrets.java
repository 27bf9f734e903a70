package io.ferrymq.server.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.protocol.settings.SettingException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The passwords in a bridge's lines, which another provider's client may repeat in its errors. Immutable. */
final class Secrets {
    private static final String WORD = "(?i)(?:pass(?:word|wd|phrase)|pwd|credentials?|secret|token)";
    private static final Pattern NAME = Pattern.compile(WORD);

    /** A URL's settings end at an ampersand for some providers and at more for others, so both readings are hidden. */
    private static final List<Pattern> IN_A_VALUE = List.of(
            Pattern.compile(WORD + "\\s*=([^&]+)"),
            Pattern.compile(WORD + "\\s*='?([^&;,)']+)"),
            Pattern.compile("://[^:/@]*:([^/?]+)@"));

    /** The longest first, since one may be part of another. */
    private final List<String> texts;

    private Secrets(List<String> texts) {
        this.texts = texts;
    }

    static Secrets in(Map<String, String> lines) {
        List<String> texts = new ArrayList<>();
        lines.forEach((name, value) -> {
            if (NAME.matcher(name).find()) {
                texts.add(value);
            } else if (!name.equals(Route.Direction.PUSH.word()) && !name.equals(Route.Direction.PULL.word())) {
                IN_A_VALUE.stream()
                        .flatMap(form -> form.matcher(value).results())
                        .map(found -> found.group(1))
                        .forEach(secret -> texts.addAll(List.of(secret, decoded(secret))));
            }
        });
        return new Secrets(texts.stream()
                .filter(text -> !text.isBlank())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList());
    }

    String hiddenIn(String text) {
        String hidden = text;
        for (String secret : texts) {
            hidden = hidden.replace(secret, "...");
        }
        return hidden;
    }

    <T> T keptOutOfMistakes(Supplier<T> work) {
        try {
            return work.get();
        } catch (SettingException e) {
            throw new SettingException(hiddenIn(String.valueOf(e.getMessage())));
        }
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }
}
