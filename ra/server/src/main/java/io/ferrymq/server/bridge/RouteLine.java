package io.ferrymq.server.bridge;

import static io.ferrymq.broker.embedded.BridgeProvider.PREFIX;
import static java.util.Objects.requireNonNullElse;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.broker.selector.SelectorSyntaxException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A bridge's {@code push} or {@code pull}: routes of the form {@code KIND:SOURCE [-> TARGET] [where SELECTOR]}. */
record RouteLine(String bridge, Route.Direction direction) {
    /** It has none of the characters that would hide a forgotten comma, or another way of writing a list. */
    private static final String NAME = "(?:(?!->)[^\\s,;'\"()\\u2192])++";

    private static final Pattern ROUTE = Pattern.compile("(?is)(?<kind>queue|topic)\\s*+:\\s*+(?<source>" + NAME + ")"
            + "(?:\\s*+->\\s*+(?:(?<targetKind>queue|topic)\\s*+:\\s*+)?+(?<target>" + NAME + "))?"
            + "(?:\\s++where\\b\\s*+(?<selector>.+))?");

    List<Route> parse(String value) {
        return split(value).stream()
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .map(this::parseOne)
                .toList();
    }

    SettingException mistake(String text, String finding) {
        return new SettingException(PREFIX + bridge + "." + direction.word() + " has " + Text.quote(text) + finding);
    }

    /** A selector's own commas are within quotes or parentheses. */
    private static List<String> split(String value) {
        List<String> texts = new ArrayList<>();
        boolean quoted = false;
        int depth = 0;
        int from = 0;
        for (int at = 0; at < value.length(); at++) {
            char character = value.charAt(at);
            quoted ^= character == '\'';
            if (!quoted && (character == '(' || character == ')')) {
                depth += character == '(' ? 1 : -1;
            } else if (!quoted && depth == 0 && character == ',') {
                texts.add(value.substring(from, at));
                from = at + 1;
            }
        }
        texts.add(value.substring(from));
        return texts;
    }

    private Route parseOne(String text) {
        Matcher parts = ROUTE.matcher(text);
        if (!parts.matches()) {
            throw mistake(
                    text,
                    ". A route is queue:NAME or topic:NAME, which -> OTHER-NAME and then where SELECTOR may follow."
                            + " Put commas between routes, and no spaces, quotes, semicolons or parentheses in a name.");
        }
        String kind = parts.group("kind");
        if (!kind.equalsIgnoreCase(requireNonNullElse(parts.group("targetKind"), kind))) {
            throw mistake(text, ". A queue is forwarded to a queue, and a topic to a topic.");
        }
        Address.Kind both = kind.equalsIgnoreCase("topic") ? Address.Kind.TOPIC : Address.Kind.QUEUE;
        Address source = new Address(both, parts.group("source"));
        Address target = new Address(both, requireNonNullElse(parts.group("target"), source.name()));
        Route route = new Route(bridge, direction, source, target, requireNonNullElse(parts.group("selector"), ""));
        checkNames(route, text);
        try {
            Selector.parse(route.selector());
        } catch (SelectorSyntaxException e) {
            throw mistake(text, ". " + e.getMessage() + ".");
        }
        return route;
    }

    private void checkNames(Route route, String text) {
        for (Address end : List.of(route.source(), route.target())) {
            if (!Names.isSound(end.name())) {
                throw mistake(text, ". A name has up to 1000 characters, and no control characters.");
            }
            if (NamePattern.hasWildcards(end.name()) && !end.isTopic()) {
                throw mistake(text, ". Wildcards are for topics: list each queue by its name.");
            }
            if (NamePattern.hasWildcards(end.name()) && route.renames()) {
                throw mistake(text, ". A pattern cannot have another name: each message keeps its own topic.");
            }
        }
        // Other brokers' wildcards would be taken as plain letters, and the route would never have a message.
        for (String word : NamePattern.of(route.localEnd().name()).words()) {
            if (word.equals(">") || (word.length() > 1 && (word.contains("*") || word.contains("#")))) {
                throw mistake(text, ". A wildcard is a whole word between dots: * for one word, or # for any number.");
            }
        }
    }
}
