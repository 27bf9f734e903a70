package io.ferrymq.protocol.admin;

/**
 * One line of the broker's file, such as {@code queue.orders.#.maxMessages = 1000}.
 *
 * @param kind {@code queue}, or {@code topic} for a line that holds for each subscription
 * @param value as it was written
 */
public record PolicyLine(String kind, String pattern, String setting, String value) {
    /** Returns all that comes before the equals sign. */
    public String name() {
        return kind + "." + pattern + "." + setting;
    }

    @Override
    public String toString() {
        return name() + " = " + value;
    }
}
