package io.ferrymq.broker.selector;

/** A word or symbol of a selector, with its text as written and the offset at which it starts. */
record Token(Kind kind, String text, int offset) {

    enum Kind {
        IDENTIFIER,
        STRING,
        NUMBER,
        TRUE,
        FALSE,
        NULL,
        NOT,
        AND,
        OR,
        BETWEEN,
        LIKE,
        ESCAPE,
        IN,
        IS,
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL,
        PLUS,
        MINUS,
        TIMES,
        DIVIDE,
        OPEN,
        CLOSE,
        COMMA,
        END
    }

    /** Returns the value of a string literal. */
    String unquoted() {
        return text.substring(1, text.length() - 1).replace("''", "'");
    }

    SelectorSyntaxException unexpected(String expected) {
        String found = kind == Kind.END ? "the end" : SelectorSyntaxException.excerpt(text);
        return new SelectorSyntaxException(offset, found, expected);
    }
}
