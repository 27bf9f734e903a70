package io.ferrymq.samples.chat;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Topic;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** Joins a room from outside the server. It names no provider and no address: {@code jndi.properties} does. */
public final class ChatConsole {
    private ChatConsole() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 2) {
            fail("Give your name and a room, as in: deckhand lobby");
        }
        try {
            Context jndi = new InitialContext();
            var factory = (ConnectionFactory) jndi.lookup("ConnectionFactory");
            var room = (Topic) jndi.lookup("chat/" + arguments[1]);
            chat(factory, room, arguments[0]);
        } catch (NamingException | JMSRuntimeException e) {
            fail(e.getMessage());
        }
    }

    private static void chat(ConnectionFactory factory, Topic room, String name) throws IOException {
        // A context with a listener belongs to the listener's thread, so this thread sends through a second one.
        try (JMSContext listening = factory.createContext();
                JMSContext talking = listening.createContext(JMSContext.AUTO_ACKNOWLEDGE)) {
            listening.setExceptionListener(e -> fail(e.getMessage()));
            // The two share a connection, so noLocal leaves out what is typed here.
            listening.createConsumer(room, null, /* noLocal= */ true).setMessageListener(ChatConsole::print);
            System.out.println("Type a line and press Enter. Ctrl-C leaves the room.");

            var keyboard = new BufferedReader(new InputStreamReader(System.in, Charset.defaultCharset()));
            for (String text = keyboard.readLine(); text != null; text = keyboard.readLine()) {
                ChatLine line = ChatLine.of(name, text);
                if (line.problems().isEmpty()) {
                    line.send(talking, room);
                } else {
                    line.problems().forEach(System.err::println);
                }
            }
        }
    }

    private static void print(Message message) {
        ChatLine.from(message).ifPresent(line -> System.out.println(line.name() + ": " + line.text()));
    }

    private static void fail(@Nullable String reason) {
        System.err.println(reason);
        System.exit(1);
    }
}
