package io.ferrymq.fuzz;

final class Refusals {
    private Refusals() {}

    /** Whatever the input was, its refusal is one short line. */
    static void assertFitForALog(Exception refusal) {
        String message = refusal.getMessage();
        if (message.length() > 1500 || message.chars().anyMatch(Character::isISOControl)) {
            throw new AssertionError("A refusal that is not one short line", refusal);
        }
    }
}
