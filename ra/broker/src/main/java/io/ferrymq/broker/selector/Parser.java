package io.ferrymq.broker.selector;

import static io.ferrymq.broker.selector.SelectorSyntaxException.excerpt;

import io.ferrymq.broker.selector.Comparison.Operator;
import io.ferrymq.broker.selector.Token.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Compiles a selector by recursive descent, checking types as far as they are known. Owned by the parsing thread.
 *
 * <pre>
 * or        = and { OR and }
 * and       = not { AND not }
 * not       = NOT not | predicate
 * predicate = sum [ ( = | &lt;&gt; | &lt; | &lt;= | &gt; | &gt;= ) sum | [NOT] BETWEEN sum AND sum ]
 *           | identifier ( [NOT] IN ( string { , string } ) | [NOT] LIKE string [ESCAPE string] | IS [NOT] NULL )
 * sum       = product { ( + | - ) product }
 * product   = signed { ( * | / ) signed }
 * signed    = ( + | - ) signed | primary
 * primary   = literal | identifier | ( or )
 * </pre>
 */
final class Parser {
    private static final Map<Kind, Operator> COMPARISONS = Map.of(
            Kind.EQUAL, Operator.EQUAL,
            Kind.NOT_EQUAL, Operator.NOT_EQUAL,
            Kind.LESS, Operator.LESS,
            Kind.LESS_OR_EQUAL, Operator.LESS_OR_EQUAL,
            Kind.GREATER, Operator.GREATER,
            Kind.GREATER_OR_EQUAL, Operator.GREATER_OR_EQUAL);
    private static final Map<Kind, Arithmetic.Operator> SUMS =
            Map.of(Kind.PLUS, Arithmetic.Operator.ADD, Kind.MINUS, Arithmetic.Operator.SUBTRACT);
    private static final Map<Kind, Arithmetic.Operator> PRODUCTS =
            Map.of(Kind.TIMES, Arithmetic.Operator.MULTIPLY, Kind.DIVIDE, Arithmetic.Operator.DIVIDE);

    private interface Rule {
        Expression parse() throws SelectorSyntaxException;
    }

    /** An expression and the offsets of its text, for errors that show only once more has been read. */
    private record Phrase(Expression expression, int from, int to) {}

    private final String text;
    private final boolean converts;
    private final Lexer lexer;
    private Token next;
    private int takenTo;
    private int depth;
    private int searches;

    private Parser(String text, boolean converts) throws SelectorSyntaxException {
        this.text = text;
        this.converts = converts;
        this.lexer = new Lexer(text);
        this.next = lexer.next();
    }

    static Expression parse(String text, boolean converts) throws SelectorSyntaxException {
        Parser parser = new Parser(text, converts);
        Phrase whole = parser.phrase(parser::or);
        parser.expect(Kind.END, "an operator or the end");
        return parser.require(Type.BOOLEAN, whole);
    }

    private Expression or() throws SelectorSyntaxException {
        return junction(Kind.OR, this::and, Junction::or);
    }

    private Expression and() throws SelectorSyntaxException {
        return junction(Kind.AND, this::not, Junction::and);
    }

    private Expression junction(Kind keyword, Rule term, Function<List<Expression>, Junction> join)
            throws SelectorSyntaxException {
        Phrase first = phrase(term);
        if (next.kind() != keyword) {
            return first.expression;
        }
        List<Expression> terms = new ArrayList<>();
        terms.add(require(Type.BOOLEAN, first));
        while (skip(keyword)) {
            terms.add(require(Type.BOOLEAN, phrase(term)));
        }
        return join.apply(terms);
    }

    private Expression not() throws SelectorSyntaxException {
        Token keyword = next;
        return skip(Kind.NOT) ? new Not(require(Type.BOOLEAN, nested(keyword, this::not))) : predicate();
    }

    private Expression predicate() throws SelectorSyntaxException {
        Phrase left = phrase(this::sum);
        Operator operator = COMPARISONS.get(next.kind());
        if (operator != null) {
            take();
            Type type = operator.needsNumbers() ? Type.NUMBER : left.expression.type();
            Expression first = require(type, left);
            Expression second = require(type, phrase(this::sum));
            return new Comparison(takenAs(second.type(), first), operator, second);
        }
        if (skip(Kind.IS)) {
            return isNull(identifier(left));
        }
        boolean negated = skip(Kind.NOT);
        if (skip(Kind.BETWEEN)) {
            return between(require(Type.NUMBER, left), negated);
        }
        if (next.kind() == Kind.IN || next.kind() == Kind.LIKE) {
            Identifier identifier = identifier(left);
            require(Type.STRING, left);
            Predicate<String> accepted = take().kind() == Kind.IN ? in() : like();
            return new StringMatch(identifier, negated ? accepted.negate() : accepted);
        }
        if (negated) {
            throw next.unexpected("BETWEEN, IN or LIKE");
        }
        return left.expression;
    }

    private Expression isNull(Identifier identifier) throws SelectorSyntaxException {
        boolean negated = skip(Kind.NOT);
        expect(Kind.NULL, negated ? "NULL" : "NULL or NOT NULL");
        return negated ? new Not(new IsNull(identifier)) : new IsNull(identifier);
    }

    /** NOT BETWEEN is not the negation of BETWEEN: both are false of a string. */
    private Expression between(Expression value, boolean negated) throws SelectorSyntaxException {
        Expression low = require(Type.NUMBER, phrase(this::sum));
        expect(Kind.AND, "AND");
        Expression high = require(Type.NUMBER, phrase(this::sum));
        if (negated) {
            return Junction.or(
                    List.of(new Comparison(value, Operator.LESS, low), new Comparison(value, Operator.GREATER, high)));
        }
        return Junction.and(List.of(
                new Comparison(value, Operator.GREATER_OR_EQUAL, low),
                new Comparison(value, Operator.LESS_OR_EQUAL, high)));
    }

    private Predicate<String> in() throws SelectorSyntaxException {
        // Unlike Set.copyOf, a HashSet stays fast when many strings share a hash code.
        Set<String> members = new HashSet<>();
        expect(Kind.OPEN, "an opening parenthesis");
        do {
            members.add(string().unquoted());
        } while (skip(Kind.COMMA));
        expect(Kind.CLOSE, "a comma or a closing parenthesis");
        return members::contains;
    }

    private Predicate<String> like() throws SelectorSyntaxException {
        Token pattern = string();
        int escape = skip(Kind.ESCAPE) ? escapeCharacter() : LikePattern.NO_ESCAPE;
        LikePattern compiled = LikePattern.compile(pattern, escape);
        searches += compiled.searches();
        if (searches > Selector.MAX_SEARCHES) {
            throw pattern.unexpected("at most " + Selector.MAX_SEARCHES
                    + " patterns with text between two %s, each counting once for every 64 characters of that text");
        }
        return compiled::matches;
    }

    private int escapeCharacter() throws SelectorSyntaxException {
        Token token = string();
        String escape = token.unquoted();
        if (escape.codePointCount(0, escape.length()) != 1) {
            throw token.unexpected("a string of one character");
        }
        return escape.codePointAt(0);
    }

    private Expression sum() throws SelectorSyntaxException {
        return arithmetic(SUMS, this::product);
    }

    private Expression product() throws SelectorSyntaxException {
        return arithmetic(PRODUCTS, this::signed);
    }

    private Expression arithmetic(Map<Kind, Arithmetic.Operator> operators, Rule operand)
            throws SelectorSyntaxException {
        Phrase first = phrase(operand);
        List<Arithmetic.Step> steps = new ArrayList<>();
        Arithmetic.Operator operator;
        while ((operator = operators.get(next.kind())) != null) {
            take();
            steps.add(new Arithmetic.Step(operator, require(Type.NUMBER, phrase(operand))));
        }
        return steps.isEmpty() ? first.expression : new Arithmetic(require(Type.NUMBER, first), List.copyOf(steps));
    }

    private Expression signed() throws SelectorSyntaxException {
        if (!SUMS.containsKey(next.kind())) {
            return primary();
        }
        Token sign = take();
        boolean negative = sign.kind() == Kind.MINUS;
        if (next.kind() == Kind.NUMBER) {
            return NumberLiteral.parse(take(), negative);
        }
        return Arithmetic.signed(negative, require(Type.NUMBER, nested(sign, this::signed)));
    }

    private Expression primary() throws SelectorSyntaxException {
        return switch (next.kind()) {
            case IDENTIFIER -> reference(take());
            case STRING -> new Literal(take().unquoted());
            case NUMBER -> NumberLiteral.parse(take(), false);
            case TRUE, FALSE -> new Literal(take().kind() == Kind.TRUE);
            case OPEN -> {
                Phrase inner = nested(take(), this::or);
                expect(Kind.CLOSE, "an operator or a closing parenthesis");
                yield inner.expression;
            }
            case NULL -> throw next.unexpected("a value (write IS NULL or IS NOT NULL to test for a missing one)");
            default -> throw next.unexpected("an identifier, a literal or an opening parenthesis");
        };
    }

    private static Identifier reference(Token name) throws SelectorSyntaxException {
        if (Header.isForbidden(name.text())) {
            throw name.unexpected("a property or one of " + List.of(Header.values()));
        }
        return Identifier.named(name.text());
    }

    /** Every recursion passes through here, which bounds the stack for parsing and for evaluating. */
    private Phrase nested(Token opener, Rule rule) throws SelectorSyntaxException {
        if (++depth > Selector.MAX_DEPTH) {
            throw opener.unexpected("at most " + Selector.MAX_DEPTH + " levels of nesting");
        }
        Phrase phrase = phrase(rule);
        depth--;
        return phrase;
    }

    private Phrase phrase(Rule rule) throws SelectorSyntaxException {
        int from = next.offset();
        Expression expression = rule.parse();
        return new Phrase(expression, from, takenTo);
    }

    private Expression require(Type type, Phrase phrase) throws SelectorSyntaxException {
        if (!phrase.expression.type().mayBe(type)) {
            throw mistyped(phrase, type.description);
        }
        return takenAs(type, phrase.expression);
    }

    private Expression takenAs(Type type, Expression expression) {
        boolean spelt = converts && expression.type() == Type.ANY && (type == Type.NUMBER || type == Type.BOOLEAN);
        return spelt ? new Conversion(expression, type) : expression;
    }

    private Identifier identifier(Phrase phrase) throws SelectorSyntaxException {
        if (phrase.expression instanceof Identifier identifier) {
            return identifier;
        }
        throw mistyped(phrase, "an identifier");
    }

    private SelectorSyntaxException mistyped(Phrase phrase, String expected) {
        String found =
                excerpt(text.substring(phrase.from, phrase.to)) + " (" + phrase.expression.type().description + ")";
        return new SelectorSyntaxException(phrase.from, found, expected);
    }

    private Token string() throws SelectorSyntaxException {
        return expect(Kind.STRING, "a string in single quotes");
    }

    private Token expect(Kind kind, String expected) throws SelectorSyntaxException {
        if (next.kind() != kind) {
            throw next.unexpected(expected);
        }
        return take();
    }

    private boolean skip(Kind kind) throws SelectorSyntaxException {
        boolean found = next.kind() == kind;
        if (found) {
            take();
        }
        return found;
    }

    private Token take() throws SelectorSyntaxException {
        Token taken = next;
        takenTo = taken.offset() + taken.text().length();
        next = lexer.next();
        return taken;
    }
}
