package io.ferrymq.broker.selector;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A compiled message selector. Immutable, and equal to any other with the same text.
 *
 * <p>A selector holds at most {@value #MAX_LENGTH_CHARS} characters; its parentheses, NOTs and signs nest at most
 * {@value #MAX_DEPTH} deep; and a LIKE pattern holds at most {@value #MAX_PATTERN_CHARS} characters. A run of ANDs, ORs
 * or arithmetic operators does not nest, however long it is.
 */
public final class Selector {
    /** The selector of a consumer that gave none. */
    public static final Selector ALL = new Selector("", new Literal(true));

    /** After this prefix, which is ActiveMQ's, a string property stands for the number or boolean that it spells. */
    public static final String CONVERTING = "convert_string_expressions:";

    static final int MAX_LENGTH_CHARS = 250_000;
    static final int MAX_DEPTH = 100;
    static final int MAX_PATTERN_CHARS = 1_000;
    /** Each may go through a megabyte of properties, while the broker does nothing else. */
    static final int MAX_SEARCHES = 100;

    private final String text;
    private final Expression condition;
    private final @Nullable Equality equality;

    private Selector(String text, Expression condition) {
        this.text = text;
        this.condition = condition;
        this.equality = condition.requiredEquality();
    }

    /** Compiles a selector. Blank text gives {@link #ALL}. */
    public static Selector parse(String text) throws SelectorSyntaxException {
        if (text.length() > MAX_LENGTH_CHARS) {
            throw new SelectorSyntaxException(
                    MAX_LENGTH_CHARS, text.length() + " characters", "at most " + MAX_LENGTH_CHARS);
        }
        boolean converts = text.startsWith(CONVERTING);
        String condition = converts ? text.substring(CONVERTING.length()) : text;
        return condition.isBlank() ? ALL : new Selector(text, Parser.parse(condition, converts));
    }

    /** Like {@link #parse}, for a client's request. */
    public static Selector parseOrRefuse(String text) throws BrokerException {
        try {
            return parse(text);
        } catch (SelectorSyntaxException e) {
            throw new BrokerException(BrokerException.Reason.INVALID_SELECTOR, requireNonNull(e.getMessage()));
        }
    }

    /** Returns a narrower selector, whose text is only for people. The test must not throw. */
    public Selector and(String description, Predicate<EncodedMessage> test) {
        Expression.Condition both = candidate -> matches(candidate) && test.test(candidate.message());
        return new Selector(selectsAll() ? description : text + ", and " + description, both);
    }

    /** Returns the text as it was given, or an empty string for {@link #ALL}. */
    public String text() {
        return text;
    }

    /** Tells whether this is {@link #ALL}. */
    public boolean selectsAll() {
        return text.isEmpty();
    }

    /** Tells whether the selector is true of the message, rather than false or unknown. Never throws. */
    public boolean matches(Candidate candidate) {
        return condition.evaluate(candidate) instanceof Boolean truth && truth;
    }

    /** Returns the first {@code identifier = literal} that is the whole selector or a term of its AND, if any. */
    public @Nullable Equality equality() {
        return equality;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Selector selector && text.equals(selector.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
