package io.ferrymq.server.bridge;

/** Where a {@link Run} says how it is doing. Thread-safe, and it never waits. */
public interface RunReport {
    /** Both ends have been reached, and whatever an earlier run left in doubt is settled. */
    void connected();

    /** The target has just refused messages, which the run will offer again. The reason holds no secret. */
    void heldUp(String why);

    /** These many more messages are safe at the target. */
    void forwarded(int messages);
}
