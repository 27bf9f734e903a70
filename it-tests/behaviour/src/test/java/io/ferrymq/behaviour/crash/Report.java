package io.ferrymq.behaviour.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Optional;

/** What the {@link Load} prints, a line at a time, for the {@link Audit}. */
sealed interface Report {
    /** A unit of work that sends this many messages has come to a stage. */
    record Progress(String unit, int sent, Stage stage) implements Report {
        Progress at(Stage next) {
            return new Progress(unit, sent, next);
        }

        @Override
        public String line() {
            return "progress " + unit + " " + sent + " " + stage;
        }
    }

    /** A unit of work has been handed a message, whole. */
    record Sighting(String unit, String id, boolean redelivered, long ageMillis) implements Report {
        static Sighting of(String unit, Message message) throws JMSException {
            return new Sighting(
                    unit,
                    Letters.checkedIdOf(message),
                    message.getJMSRedelivered(),
                    System.currentTimeMillis() - message.getJMSTimestamp());
        }

        @Override
        public String line() {
            return "sighting " + unit + " " + id + " " + redelivered + " " + ageMillis;
        }
    }

    String line();

    /** Returns nothing for a line that is not a report. */
    static Optional<Report> parse(String line) {
        String[] words = line.split(" ", -1);
        return switch (words[0]) {
            case "progress" -> Optional.of(new Progress(words[1], Integer.parseInt(words[2]), Stage.valueOf(words[3])));
            case "sighting" ->
                Optional.of(new Sighting(words[1], words[2], Boolean.parseBoolean(words[3]), Long.parseLong(words[4])));
            default -> Optional.empty();
        };
    }

    /** Prints in one write, which no kill can cut short. */
    default void print() {
        byte[] bytes = (line() + "\n").getBytes(UTF_8);
        System.out.write(bytes, 0, bytes.length);
    }
}
