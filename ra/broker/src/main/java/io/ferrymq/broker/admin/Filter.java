package io.ferrymq.broker.admin;

import io.ferrymq.broker.selector.Candidate;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.Text;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A {@link Selection}'s conditions, compiled. Immutable. */
final class Filter {
    private static final Pattern EXCEPTION =
            Pattern.compile("([\\p{javaJavaIdentifierPart}.]*+)(?::.*+)?", Pattern.DOTALL);
    private static final int MOST_EXCEPTION_CHARACTERS = 200;

    private final Selector selector;
    private final Set<String> ids;
    private final String exception;

    Filter(Selection selection) throws BrokerException {
        Paging.check("The number of message IDs", selection.ids().size(), 0, Administration.MOST_PER_PAGE);
        selector = Selector.parseOrRefuse(selection.selector());
        ids = selection.ids().stream()
                .map(id -> "ID:" + id.strip().toLowerCase(Locale.ROOT).replaceFirst("^id:", ""))
                .collect(Collectors.toSet());
        exception = selection.exception().strip();
    }

    /** Returns the class that a failure starts with, or else the failure itself. It is never empty. */
    static String exceptionIn(String failure) {
        String text = Text.oneLine(failure, MOST_EXCEPTION_CHARACTERS).strip();
        Matcher named = EXCEPTION.matcher(text);
        if (named.matches() && named.group(1).contains(".")) {
            return named.group(1);
        }
        return text.isEmpty() ? "unknown" : text;
    }

    /** Returns null for a message that is no dead letter. */
    static @Nullable String failureOf(EncodedMessage message) {
        return message.properties().get(DeadLetters.FAILURE) instanceof String failure ? failure : null;
    }

    boolean selectsAll() {
        return selector.selectsAll() && ids.isEmpty() && exception.isEmpty();
    }

    boolean selects(EncodedMessage message, int deliveryCount) {
        if (!ids.isEmpty() && !ids.contains(message.envelope().messageId())) {
            return false;
        }
        if (!exception.isEmpty()) {
            String failure = failureOf(message);
            if (failure == null || !exceptionIn(failure).equals(exception)) {
                return false;
            }
        }
        return selector.matches(new Candidate(message, deliveryCount));
    }
}
