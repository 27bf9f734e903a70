package io.ferrymq.samples.chat;

import static java.util.Objects.requireNonNullElse;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What somebody said. It travels as a {@code TextMessage}, with the name in a property. */
public record ChatLine(String name, String text) {
    private static final int MAX_NAME_LENGTH = 30;
    private static final int MAX_TEXT_LENGTH = 500;

    /** Control characters become spaces, or one person could take over another's terminal. */
    static ChatLine of(@Nullable String name, @Nullable String text) {
        return new ChatLine(plain(name), plain(text));
    }

    /** Any program can send to a topic, so what is not a proper line is ignored. */
    static Optional<ChatLine> from(Message message) {
        try {
            return message instanceof TextMessage body
                    ? Optional.of(of(body.getStringProperty("name"), body.getText()))
                            .filter(line -> line.problems().isEmpty())
                    : Optional.empty();
        } catch (JMSException e) {
            throw new JMSRuntimeException(e.getMessage(), e.getErrorCode(), e);
        }
    }

    void send(JMSContext jms, Topic room) {
        jms.createProducer().setProperty("name", name).send(room, text);
    }

    List<String> problems() {
        var problems = new ArrayList<String>();
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
            problems.add("A name has 1 to " + MAX_NAME_LENGTH + " characters.");
        }
        if (text.isEmpty() || text.length() > MAX_TEXT_LENGTH) {
            problems.add("A line has 1 to " + MAX_TEXT_LENGTH + " characters.");
        }
        return problems;
    }

    private static String plain(@Nullable String text) {
        return requireNonNullElse(text, "").replaceAll("\\p{Cc}", " ").strip();
    }
}
