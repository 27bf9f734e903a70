package io.ferrymq.server.stomp;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.support.Text;
import java.util.List;
import java.util.stream.Stream;

/** A version of STOMP, and what a header's name or value can hold in it. */
enum Version {
    V1_0("1.0"),
    V1_1("1.1"),
    V1_2("1.2");

    static final String ALL = "1.0,1.1,1.2";

    final String number;

    Version(String number) {
        this.number = number;
    }

    /** Returns the highest of those that the client accepts. */
    static Version agreeWith(Frame connect) throws FrameException {
        String accepted = requireNonNullElse(connect.find("accept-version"), V1_0.number);
        List<String> numbers = Stream.of(accepted.split(",")).map(String::strip).toList();
        return Stream.of(V1_2, V1_1, V1_0)
                .filter(version -> numbers.contains(version.number))
                .findFirst()
                .orElseThrow(() -> new FrameException(
                        "The client accepts STOMP " + Text.quote(accepted) + ", and the broker " + ALL + "."));
    }

    /** Replaces what this version has no escape for, so that no text can end a header or a frame. */
    String spell(String text) {
        String spelt = text.replace('\0', '\uFFFD');
        spelt = this == V1_2 ? spelt : spelt.replace('\r', ' ');
        return this == V1_0 ? spelt.replace("\n", "\\n") : spelt;
    }

    String spellName(String name) {
        return this == V1_0 ? spell(name).replace(":", "\\c") : spell(name);
    }

    /** @param strictly whether to refuse a backslash that begins no escape, rather than keep it */
    static String unescape(String text, boolean strictly) throws FrameException {
        if (text.indexOf('\\') < 0) {
            return text;
        }
        StringBuilder plain = new StringBuilder(text.length());
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at++);
            int escape = next == '\\' && at < text.length() ? "\\cnr".indexOf(text.charAt(at)) : -1;
            if (escape >= 0) {
                plain.append("\\:\n\r".charAt(escape));
                at++;
            } else if (next == '\\' && strictly) {
                throw new FrameException(Text.quote(text)
                        + " in a header has a backslash that begins no escape. Write a backslash twice.");
            } else {
                plain.append(next);
            }
        }
        return plain.toString();
    }
}
