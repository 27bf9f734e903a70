package io.ferrymq.protocol.admin;

/**
 * Which part of a list is wanted.
 *
 * @param text what a row's name must contain, in upper or lower case; empty for all
 * @param limit from 1 to {@link Administration#MOST_PER_PAGE}
 */
public record Window(String text, int offset, int limit) {
    public static final Window FIRST = new Window("", 0, Administration.MOST_PER_PAGE);

    public Window next() {
        return new Window(text, offset + limit, limit);
    }
}
