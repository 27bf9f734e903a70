package io.ferrymq.jms.message;

/** Java's rule for identifiers, which property names and package names follow. */
final class Identifiers {
    private Identifiers() {}

    static boolean isValid(String name) {
        for (int at = 0; at < name.length(); ) {
            int codePoint = name.codePointAt(at);
            if (!(at == 0 ? Character.isJavaIdentifierStart(codePoint) : Character.isJavaIdentifierPart(codePoint))) {
                return false;
            }
            at += Character.charCount(codePoint);
        }
        return !name.isEmpty();
    }
}
