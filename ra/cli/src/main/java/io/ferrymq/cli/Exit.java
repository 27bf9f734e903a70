package io.ferrymq.cli;

/** The exit codes of {@code ferry.jar}. Scripts rest on the numbers. */
enum Exit {
    DONE(0, "Done"),
    FAILED(1, "Failed, or not confirmed"),
    MISTAKE(2, "A mistake in the command"),
    DAMAGED(3, "Damaged data was found"),
    NOT_FOUND(4, "What was named or waited for is not there"),
    UNREACHABLE(5, "The broker cannot be reached"),
    NOT_ALLOWED(6, "The log-in failed, or the user lacks a permission"),
    OUTCOME_UNKNOWN(7, "The connection was lost, and the change may or may not have been made");

    final int code;
    final String meaning;

    Exit(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }
}
