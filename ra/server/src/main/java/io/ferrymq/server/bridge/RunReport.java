package io.ferrymq.server.bridge;

/** Where a {@link Run} says how it is doing. Thread-safe, and it never waits. */
public interface RunReport {
    /** Both ends have been reached, and whatever an earlier run left in doubt is settled. */
    void connected();

    /** The target has just refused messages, and the run will offer them again. It ends with either other report. */
    void heldUp(String why);

    /** These many more messages are safe at the target. */
    void forwarded(int messages);
}
