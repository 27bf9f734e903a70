package io.ferrymq.behaviour.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;

/** A line that the {@link Load} prints about a transaction that sends or moves this many messages. */
record Report(String transaction, int size, Stage stage) {
    private static final String PREFIX = "report ";

    /** Returns nothing for a line that is not a report. */
    static Optional<Report> parse(String line) {
        if (!line.startsWith(PREFIX)) {
            return Optional.empty();
        }
        String[] words = line.split(" ", -1);
        return Optional.of(new Report(words[1], Integer.parseInt(words[2]), Stage.valueOf(words[3])));
    }

    Report at(Stage next) {
        return new Report(transaction, size, next);
    }

    boolean isMove() {
        return transaction.startsWith("move");
    }

    /** Prints in one write, which no kill can cut short. */
    void print() {
        byte[] line = (PREFIX + transaction + " " + size + " " + stage + "\n").getBytes(UTF_8);
        System.out.write(line, 0, line.length);
    }
}
