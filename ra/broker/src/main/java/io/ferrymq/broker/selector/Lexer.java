package io.ferrymq.broker.selector;

import static io.ferrymq.broker.selector.SelectorSyntaxException.excerpt;

import io.ferrymq.broker.selector.Token.Kind;
import java.util.Locale;

/** Cuts a selector into tokens, one at a time. Owned by its parser. */
final class Lexer {
    private static final String WHITESPACE = " \t\f\r\n";
    private static final int END = -1;

    private final String text;
    private int start;
    private int at;

    Lexer(String text) {
        this.text = text;
    }

    Token next() throws SelectorSyntaxException {
        while (WHITESPACE.indexOf(peek()) >= 0) {
            at++;
        }
        start = at;
        Kind kind = at == text.length() ? Kind.END : scan();
        return new Token(kind, scanned(), start);
    }

    private Kind scan() throws SelectorSyntaxException {
        int first = take();
        if (first == '\'') {
            return string();
        }
        if (isDigit(first) || (first == '.' && isDigit(peek()))) {
            return number(first);
        }
        return Character.isJavaIdentifierStart(first) ? word() : symbol(first);
    }

    private Kind string() throws SelectorSyntaxException {
        do {
            int quote = text.indexOf('\'', at);
            if (quote < 0) {
                throw new SelectorSyntaxException(start, excerpt(text.substring(start)), "a closing quote");
            }
            at = quote + 1;
        } while (skip('\''));
        return Kind.STRING;
    }

    /** Takes all that could belong to a number, and leaves {@link NumberLiteral} to judge it. */
    private Kind number(int first) {
        char exponent = first == '0' && (skip('x') || skip('X')) ? 'p' : 'e';
        while (peek() == '.' || Character.isJavaIdentifierPart(peek())) {
            if (Character.toLowerCase(take()) == exponent && (peek() == '+' || peek() == '-')) {
                at++;
            }
        }
        return Kind.NUMBER;
    }

    private Kind word() {
        boolean ascii = text.charAt(start) < 128;
        while (Character.isJavaIdentifierPart(peek())) {
            ascii &= take() < 128;
        }
        // Some other letters have an ASCII upper case, such as the dotless i, but they spell no keyword.
        return ascii ? keyword(scanned().toUpperCase(Locale.ROOT)) : Kind.IDENTIFIER;
    }

    private static Kind keyword(String word) {
        return switch (word) {
            case "TRUE", "FALSE", "NULL", "NOT", "AND", "OR", "BETWEEN", "LIKE", "ESCAPE", "IN", "IS" ->
                Kind.valueOf(word);
            default -> Kind.IDENTIFIER;
        };
    }

    private Kind symbol(int first) throws SelectorSyntaxException {
        return switch (first) {
            case '=' -> {
                if (skip('=')) {
                    throw unexpected("= (write one equals sign)");
                }
                yield Kind.EQUAL;
            }
            case '<' -> skip('>') ? Kind.NOT_EQUAL : skip('=') ? Kind.LESS_OR_EQUAL : Kind.LESS;
            case '>' -> skip('=') ? Kind.GREATER_OR_EQUAL : Kind.GREATER;
            case '+' -> Kind.PLUS;
            case '-' -> Kind.MINUS;
            case '*' -> Kind.TIMES;
            case '/' -> Kind.DIVIDE;
            case '(' -> Kind.OPEN;
            case ')' -> Kind.CLOSE;
            case ',' -> Kind.COMMA;
            case '"' -> throw unexpected("a single quote (write strings as 'text')");
            case '!' -> throw unexpected(skip('=') ? "<> (write <> for not equal)" : "NOT");
            case '&' -> throw unexpected("AND");
            case '|' -> throw unexpected("OR");
            default -> throw unexpected("an identifier, a literal or an operator");
        };
    }

    private SelectorSyntaxException unexpected(String expected) {
        return new SelectorSyntaxException(start, excerpt(scanned()), expected);
    }

    private String scanned() {
        return text.substring(start, at);
    }

    private int peek() {
        return at < text.length() ? text.codePointAt(at) : END;
    }

    private int take() {
        int codePoint = peek();
        at += Character.charCount(codePoint);
        return codePoint;
    }

    private boolean skip(char expected) {
        boolean found = peek() == expected;
        if (found) {
            at++;
        }
        return found;
    }

    private static boolean isDigit(int codePoint) {
        return codePoint >= '0' && codePoint <= '9';
    }
}
