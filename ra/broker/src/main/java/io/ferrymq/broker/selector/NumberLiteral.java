package io.ferrymq.broker.selector;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as Java does, except that a whole number too large for an int needs no L. */
final class NumberLiteral {
    // No group repeats and no run of digits is given back, so matching is linear and takes no stack.
    private static final String DIGITS = "(?:[0-9][0-9_]*+(?<!_))";
    private static final String HEX_DIGITS = "(?:[0-9a-f][0-9a-f_]*+(?<!_))";

    private static final Pattern DECIMAL = pattern("(0|(?!0)#)(l?)");
    private static final Pattern HEXADECIMAL = pattern("0x(@)(l?)");
    private static final Pattern OCTAL = pattern("(0[0-7_]++(?<!_))(l?)");
    private static final Pattern BINARY = pattern("0b([01][01_]*+(?<!_))(l?)");
    private static final Pattern DECIMAL_FLOATING = pattern("(#\\.#?|\\.#|#(?=[efd]))(?:e[+-]?#)?([fd]?)");
    private static final Pattern HEXADECIMAL_FLOATING = pattern("0x(@\\.@?|\\.@|@)p[+-]?#([fd]?)");

    private final Token token;
    private final boolean negative;
    private final Matcher matcher;

    private NumberLiteral(Token token, boolean negative) {
        this.token = token;
        this.negative = negative;
        this.matcher = DECIMAL.matcher(token.text());
    }

    /** The sign is read with the digits, because the smallest int and long have no positive counterpart. */
    static Literal parse(Token token, boolean negative) throws SelectorSyntaxException {
        try {
            return new Literal(new NumberLiteral(token, negative).value());
        } catch (NumberFormatException tooLarge) {
            throw token.unexpected("a number in the range of a long");
        }
    }

    private Number value() throws SelectorSyntaxException {
        if (is(DECIMAL)) {
            return decimal();
        }
        if (is(HEXADECIMAL)) {
            return bits(16);
        }
        if (is(OCTAL)) {
            return bits(8);
        }
        if (is(BINARY)) {
            return bits(2);
        }
        if (is(DECIMAL_FLOATING) || is(HEXADECIMAL_FLOATING)) {
            return floating();
        }
        throw token.unexpected("a number written as in Java");
    }

    private Number decimal() {
        long value = Long.parseLong(signed(digits()));
        if (value == (int) value && !hasSuffix("l")) {
            return (int) value;
        }
        return value;
    }

    /** These digits spell the bits, so 0xFFFFFFFF is the int -1. */
    private Number bits(int radix) {
        long bits = Long.parseUnsignedLong(digits(), radix);
        long value = negative ? -bits : bits;
        if (bits >>> Integer.SIZE == 0 && !hasSuffix("l")) {
            return (int) value;
        }
        return value;
    }

    private Number floating() throws SelectorSyntaxException {
        String text = signed(token.text().replace("_", ""));
        boolean isFloat = hasSuffix("f");
        double value = isFloat ? Float.parseFloat(text) : Double.parseDouble(text);
        boolean underflows = value == 0 && digits().chars().anyMatch(c -> c != '0' && c != '.');
        if (underflows || Double.isInfinite(value)) {
            throw token.unexpected("a number in the range of a " + (isFloat ? "float" : "double"));
        }
        if (isFloat) {
            return (float) value;
        }
        return value;
    }

    private boolean is(Pattern form) {
        return matcher.usePattern(form).matches();
    }

    private String digits() {
        return matcher.group(1).replace("_", "");
    }

    private boolean hasSuffix(String suffix) {
        return matcher.group(2).equalsIgnoreCase(suffix);
    }

    private String signed(String magnitude) {
        return negative ? "-" + magnitude : magnitude;
    }

    /** In a form, # stands for decimal digits and @ for hexadecimal ones. Group 1 is the digits, group 2 the suffix. */
    private static Pattern pattern(String form) {
        return Pattern.compile(form.replace("#", DIGITS).replace("@", HEX_DIGITS), Pattern.CASE_INSENSITIVE);
    }
}
