package io.ferrymq.container.clerks;

/** How a {@link Clerk}'s first attempt at a message ends. Later attempts end well. */
public enum Ending {
    COMMIT,
    ROLLBACK_ONLY,
    EXCEPTION,
    APPLICATION_EXCEPTION,
    TIMEOUT,
    VETO,
    /** For a bean that manages its own transaction: it throws once that has committed. */
    EXCEPTION_AFTER_COMMIT,
    /** For a bean that manages its own transaction: it returns without ending that. */
    LEFT_OPEN
}
